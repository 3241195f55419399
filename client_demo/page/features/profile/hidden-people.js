/** Everyone whom I have hidden, wherever they are now. */

import { hiddenPeople, hide } from "../../core/hidden.js";
import { shownName } from "../../core/words.js";
import { t } from "../../text/text.js";
import { avatar } from "../../ui/avatar.js";
import { actionButton } from "../../ui/buttons.js";
import { dialogBody, openDialog } from "../../ui/dialog.js";
import { el } from "../../ui/dom.js";

export function openHiddenPeople() {
  const rows = hiddenPeople().map(({ player }) => {
    const name = shownName(player);
    const show = () => {
      hide(player, { chat: false, name: false });
      row.remove();
      if (list.firstChild) list.focus();
      else dialog.close();
    };
    const row = el(
      "li",
      { class: "person" },
      avatar(player),
      el("span", { class: "person-name" }, el("bdi", null, name)),
      actionButton({ "aria-label": t("hide.undo.named", { name }) }, show, t("hide.undo")),
    );
    return row;
  });
  const list = el("ul", { class: "person-list", tabindex: -1 }, rows);
  const dialog = openDialog({ title: t("hide.list") }, dialogBody(list));
}
