/** A host gives a lost player's row in the ledger to the guest that they came back as. */

/** @import { Player } from "../core/protocol.d.ts" */
/** @import { Session } from "../core/session.js" */

import { retryWhileLimited } from "../core/retry.js";
import { namesAmong } from "../core/words.js";
import { t } from "../text/text.js";
import { confirmed, dialogActions, dialogBody, openDialog } from "../ui/dialog.js";
import { el } from "../ui/dom.js";
import { selectField } from "../ui/fields.js";
import { form, Mistake } from "../ui/forms.js";
import { toast } from "../ui/toast.js";

/** @typedef {{ player: Player, tonight?: { chips: number, net: number } }} Row */

/** @param {Session} session */
export async function openLostRow(session) {
  const ledger = await retryWhileLimited(() => session.request("get_ledger"));
  const season = await retryWhileLimited(() => session.request("get_season"));
  /** @type {Map<string, Row>} */
  const rows = new Map(season.rows.map(({ player }) => [player.id, { player }]));
  for (const { player, bot, stack, on_felt, net } of ledger.rows) {
    if (!bot) rows.set(player.id, { player, tonight: { chips: stack + on_felt, net } });
  }
  const here = new Map(peopleHere(session).map((player) => [player.id, player]));
  const nameOf = namesAmong([...here.values(), ...[...rows.values()].map(({ player }) => player)]);
  const lost = selectField(
    t("lostRow.from"),
    ["", ...[...rows.keys()].filter((id) => !here.has(id))],
    (id) => {
      const row = rows.get(id);
      if (!row) return t("lostRow.choose");
      const name = nameOf(row.player);
      return row.tonight
        ? t("lostRow.row", { name, ...row.tonight })
        : t("lostRow.row.past", { name });
    },
  );
  const found = selectField(t("lostRow.to"), ["", ...here.keys()], (id) => {
    const player = here.get(id);
    return player ? nameOf(player) : t("lostRow.choose");
  });

  async function give() {
    const [row, heir] = [rows.get(lost.get()), here.get(found.get())];
    if (!row) throw new Mistake(t("lostRow.from.none"), lost.element);
    if (!heir) throw new Mistake(t("lostRow.to.none"), found.element);
    const facts = { name: nameOf(row.player), to: nameOf(heir) };
    const isSure = await confirmed({
      title: t("lostRow.question", facts),
      text: row.tonight
        ? t("lostRow.moves", { ...facts, ...row.tonight })
        : t("lostRow.moves.past", facts),
      yes: t("lostRow.give"),
      danger: true,
    });
    if (!isSure) return;
    await session.request("give_row", { player: row.player.id, to: heir.id });
    dialog.close();
    toast(t("lostRow.done", facts), "success");
  }

  const dialog = openDialog(
    { title: t("lostRow.title") },
    form({ class: "dialog-form" }, give, (problem) => [
      dialogBody(el("p", { class: "prose" }, t("lostRow.text")), lost.element, found.element),
      dialogActions(problem, el("button", { class: "button primary" }, t("transfer.enter.submit"))),
    ]),
  );
}

/**
 * @param {Session} session
 * @returns {Player[]}
 */
function peopleHere({ table, audience }) {
  const seated = table?.seats.flatMap((seat) => (seat && !seat.bot ? seat.player : [])) ?? [];
  const present = seated.filter(({ id }) => !audience.away.includes(id));
  return [...present, ...(table?.queue ?? []), ...audience.watchers];
}
