/** My player: its name, the ways to keep it and to move it, and its data. */

/** @import { Session } from "../../core/session.js" */
/** @import { IconName } from "../../ui/icons.js" */

import { hiddenPeople } from "../../core/hidden.js";
import { keepName, MAX_NAME } from "../../core/identity.js";
import { t } from "../../text/text.js";
import { menuRow } from "../../ui/buttons.js";
import { dialogBody, openDialog } from "../../ui/dialog.js";
import { el } from "../../ui/dom.js";
import { Mistake, oneLineForm, textField } from "../../ui/forms.js";
import { openDevices } from "./devices.js";
import { openHiddenPeople } from "./hidden-people.js";
import { openMyData } from "./my-data.js";
import { openKeyEntry, openKeySaving } from "./recovery.js";
import { openTransfer, openTransferEntry } from "./transfer.js";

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
  /** @type {(icon: IconName, label: string, hint: string, open: (session: Session) => unknown) => HTMLElement} */
  const row = (icon, label, hint, open) =>
    menuRow({ icon, label, hint }, () => {
      dialog.close();
      open(session);
    });
  const key = session.hasRecoveryKey ? "replace" : "save";
  const hidden = hiddenPeople().length;
  const dialog = openDialog(
    { title: t("player.title") },
    dialogBody(
      session.table?.tournament
        ? el("p", { class: "prose" }, t("player.name.inTournament"))
        : oneLineForm(name, t("player.name.save"), save),
      el(
        "div",
        { class: "menu-rows" },
        row("phone", t("transfer.send.title"), t("transfer.send.hint"), openTransfer),
        row("key", t(`key.${key}`), t(`key.${key}.hint`), openKeySaving),
        !session.table && [
          row("download", t("transfer.enter.title"), t("transfer.enter.hint"), openTransferEntry),
          row("unlock", t("key.enter"), t("key.enter.hint"), openKeyEntry),
        ],
        row("tv", t("devices.title"), t("devices.hint"), openDevices),
        hidden > 0 &&
          row("unseen", t("hide.list"), t("hide.list.hint", { count: hidden }), openHiddenPeople),
        row("ledger", t("data.title"), t("data.hint"), openMyData),
      ),
    ),
  );
  dialog.querySelector("input")?.select();
}
