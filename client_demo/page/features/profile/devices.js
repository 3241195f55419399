/** The devices that can play as me, and signing one out. */

/** @import { Device } from "../../core/protocol.d.ts" */
/** @import { Session } from "../../core/session.js" */

import { retryWhileLimited } from "../../core/retry.js";
import { dateAndTime } from "../../text/formats.js";
import { t } from "../../text/text.js";
import { actionButton } from "../../ui/buttons.js";
import { confirmed, dialogBody, openDialog } from "../../ui/dialog.js";
import { el } from "../../ui/dom.js";
import { showLoaded } from "../../ui/loading.js";
import { toast } from "../../ui/toast.js";

/** @param {Session} session */
export function openDevices(session) {
  const body = dialogBody();
  body.tabIndex = -1;
  openDialog({ title: t("devices.title") }, body);

  /** @param {Device} device */
  async function signOut(device) {
    const name = nameOf(device);
    const isSure = await confirmed({
      title: t("devices.signOut.title", { name }),
      text: t(session.hasRecoveryKey ? "devices.signOut.text.key" : "devices.signOut.text"),
      yes: t("devices.signOut"),
      danger: true,
    });
    if (!isSure) return;
    await session.request("sign_out", { device: device.id });
    toast(t("devices.signOut.done", { name }), "success");
    body.focus();
    await showLoaded(body, list);
  }

  /** @param {Device} device */
  function row(device) {
    const name = nameOf(device);
    const { current, seen_at, added_at } = device;
    const notes = [
      current ? t("devices.current") : seen_at && t("devices.seen", { when: when(seen_at) }),
      added_at && t("devices.added", { when: when(added_at) }),
    ];
    return el(
      "li",
      { class: "person" },
      el(
        "span",
        { class: "person-name" },
        el("strong", null, name),
        notes.flatMap((note) => (note ? [" ", el("small", null, note)] : [])),
      ),
      !current &&
        actionButton(
          { "aria-label": t("devices.signOut.named", { name }) },
          () => signOut(device),
          t("devices.signOut"),
        ),
    );
  }

  async function list() {
    const { devices } = await retryWhileLimited(() => session.request("get_devices"));
    return [
      el("p", { class: "prose" }, t("devices.text", { count: devices.length })),
      el("ul", { class: "person-list" }, devices.map(row)),
    ];
  }

  showLoaded(body, list);
}

/** @param {Device} device */
function nameOf({ browser, system }) {
  if (browser && system) return t("devices.name", { browser, system });
  return browser ?? system ?? t("devices.unnamed");
}

/** @param {number} at */
function when(at) {
  return dateAndTime(at, { dateStyle: "medium", timeStyle: "short" });
}
