/** What an organiser, or anyone else, can do about one entrant. */

/** @import { Standing } from "../../core/protocol.d.ts" */
/** @import { TournamentWatch } from "../../core/tournament.js" */

import { shownName } from "../../core/words.js";
import { t } from "../../text/text.js";
import { menuRow } from "../../ui/buttons.js";
import { confirmed, dialogBody, openDialog } from "../../ui/dialog.js";
import { el } from "../../ui/dom.js";
import { Mistake, oneLineForm } from "../../ui/forms.js";
import { toast } from "../../ui/toast.js";
import { anyoneRows } from "../people/anyone.js";
import { nameField } from "./entry.js";

/**
 * @param {TournamentWatch} watch
 * @param {Standing | undefined} standing
 * @param {boolean} mayManage
 */
export function openEntrant(watch, standing, mayManage) {
  if (!standing || !watch.latest) return;
  const { id: player, name } = standing.player;
  const { organisers } = watch.latest;
  const me = watch.session.me.id;
  const organises = organisers.some(({ id }) => id === player);
  const field = nameField(t("tournament.entrant.name"), name);

  async function rename() {
    const typed = field.get().trim();
    if (!typed) throw new Mistake(t("player.name.empty"), field.element);
    await watch.send("rename_entrant", { player, name: typed });
    dialog.close();
  }

  async function changeRole() {
    await watch.send("name_organiser", { player, organiser: !organises });
    dialog.close();
    toast(t(`tournament.entrant.${organises ? "demoted" : "promoted"}`, { name }), "success");
  }

  async function remove() {
    const isSure = await confirmed({
      title: t("tournament.entrant.remove.title", { name }),
      text: t("tournament.entrant.remove.text"),
      yes: t("tournament.entrant.remove"),
      danger: true,
    });
    if (!isSure) return;
    await watch.send("remove_entrant", { player });
    dialog.close();
  }

  const role = organises ? "demote" : "promote";
  const dialog = openDialog(
    { title: shownName(standing.player) },
    dialogBody(
      mayManage && oneLineForm(field, t("tournament.entrant.rename"), rename),
      mayManage &&
        player !== me &&
        el(
          "div",
          { class: "menu-rows person-rows" },
          organisers[0].id === me &&
            !standing.bot &&
            menuRow(
              {
                icon: "crown",
                label: t(`tournament.entrant.${role}`),
                hint: t(`tournament.entrant.${role}.hint`),
              },
              changeRole,
            ),
          !organises &&
            menuRow({ icon: "ban", label: t("tournament.entrant.remove"), danger: true }, remove),
        ),
      player !== me &&
        !standing.bot &&
        el(
          "div",
          { class: "menu-rows person-rows" },
          anyoneRows(
            watch.session,
            standing.player,
            { standings: { tournament: watch.code } },
            () => dialog.close(),
          ),
        ),
    ),
  );
}
