/** My player: its name, and the way to another device. */

/** @import { Session } from "../../core/session.js" */

import { keepName } from "../../core/identity.js";
import { menuRow } from "../../ui/buttons.js";
import { dialogBody, openDialog } from "../../ui/dialog.js";
import { el } from "../../ui/dom.js";
import { form, Mistake, textField } from "../../ui/forms.js";
import { openTransfer, openTransferEntry } from "./transfer.js";

const MAX_NAME = 32;

/** @param {Session} session */
export function openProfile(session) {
  const name = textField("Your name", {
    value: session.me.name,
    maxlength: MAX_NAME,
    autofocus: true,
    autocomplete: "nickname",
    enterkeyhint: "done",
  });
  async function save() {
    if (!name.get().trim()) throw new Mistake("Type a name.", name.element);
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
    { title: "Your player" },
    dialogBody(
      form({ class: "one-line-form" }, save, (problem) => [
        name.element,
        el("button", { class: "button primary" }, "Save"),
        problem,
      ]),
      el(
        "div",
        { class: "menu-rows" },
        menuRow(
          {
            icon: "phone",
            label: "Play on another device",
            hint: "Take your name, chips and seat along",
          },
          () => transfer(openTransfer),
        ),
        !session.table &&
          menuRow(
            {
              icon: "download",
              label: "Enter a transfer code",
              hint: "Bring your player to this device",
            },
            () => transfer(openTransferEntry),
          ),
      ),
    ),
  );
  dialog.querySelector("input")?.select();
}
