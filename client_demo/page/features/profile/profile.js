/** My player: its name, and the way to another device. */

/** @import { Session } from "../../core/session.js" */

import { keepName } from "../../core/identity.js";
import { t } from "../../text/text.js";
import { menuRow } from "../../ui/buttons.js";
import { dialogBody, openDialog } from "../../ui/dialog.js";
import { el } from "../../ui/dom.js";
import { form, Mistake, textField } from "../../ui/forms.js";
import { openTransfer, openTransferEntry } from "./transfer.js";

const MAX_NAME = 32;

/** @param {Session} session */
export function openProfile(session) {
  const name = textField(t("player.name"), {
    value: session.me.name,
    maxlength: MAX_NAME,
    autofocus: true,
    autocomplete: "nickname",
    enterkeyhint: "done",
  });
  async function save() {
    if (!name.get().trim()) throw new Mistake(t("player.name.empty"), name.element);
    await session.request("set_name", { name: name.get().trim() });
    await session.readProfile();
    keepName(session.me);
    dialog.close();
  }
  /** @param {(session: Session) => unknown} open */
  function transfer(open) {
    dialog.close();
    open(session);
  }
  const dialog = openDialog(
    { title: t("player.title") },
    dialogBody(
      form({ class: "one-line-form" }, save, (problem) => [
        name.element,
        el("button", { class: "button primary" }, t("player.name.save")),
        problem,
      ]),
      el(
        "div",
        { class: "menu-rows" },
        menuRow(
          {
            icon: "phone",
            label: t("transfer.send.title"),
            hint: t("transfer.send.hint"),
          },
          () => transfer(openTransfer),
        ),
        !session.table &&
          menuRow(
            {
              icon: "download",
              label: t("transfer.enter.title"),
              hint: t("transfer.enter.hint"),
            },
            () => transfer(openTransferEntry),
          ),
      ),
    ),
  );
  dialog.querySelector("input")?.select();
}
