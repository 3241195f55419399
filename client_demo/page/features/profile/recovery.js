/** A key that brings a player back on any device: saving one, and entering one. */

/** @import { Session } from "../../core/session.js" */

import { onLanguage } from "../../core/language.js";
import { Lifetime } from "../../core/lifetime.js";
import { getPreference, setPreference } from "../../core/preferences.js";
import { keyGroups } from "../../core/recovery-key.js";
import { ROOT } from "../../core/root.js";
import { t } from "../../text/text.js";
import { actionButton } from "../../ui/buttons.js";
import { confirmed, dialogActions, dialogBody, openDialog } from "../../ui/dialog.js";
import { el } from "../../ui/dom.js";
import { saveFile } from "../../ui/files.js";
import { icon } from "../../ui/icons.js";
import { showLoaded } from "../../ui/loading.js";
import { copyButton } from "../../ui/sharing.js";
import { showStrip } from "../../ui/strip.js";
import { openEntry } from "./transfer.js";

/**
 * For someone who has just become a host. It is offered to each player once.
 * @param {Session} session
 */
export function offerRecoveryKey(session) {
  const { id } = session.me;
  if (session.hasRecoveryKey || getPreference("key_offered", "") === id) return;
  setPreference("key_offered", id);
  showOffer(session, id);
}

/**
 * @param {Session} session
 * @param {string} id the player's
 */
function showOffer(session, id) {
  const offer = new Lifetime();
  offer.add(
    showStrip(
      { label: t("key.label"), dismiss: t("key.offer.decline"), dismissed: () => offer.end() },
      el("p", null, t("key.offer")),
      actionButton({ class: "button quiet" }, () => openKeySaving(session), t("key.offer.accept")),
    ),
    session.on("profile", () => (session.hasRecoveryKey || session.me.id !== id) && offer.end()),
    session.on("shut_out", () => offer.end()),
    onLanguage(() => {
      offer.end();
      showOffer(session, id);
    }),
  );
}

/**
 * It asks first, since a key that was made and not saved is worse than none.
 * @param {Session} session
 */
export async function openKeySaving(session) {
  const isReplacing = session.hasRecoveryKey;
  const isSure = await confirmed({
    title: t(isReplacing ? "key.replace" : "key.save"),
    text: t(isReplacing ? "key.replace.text" : "key.save.text"),
    yes: t(isReplacing ? "key.replace.yes" : "key.save.yes"),
    danger: isReplacing,
  });
  if (!isSure) return;
  const body = dialogBody();
  const done = el("button", { class: "button", onclick: () => dialog.close() }, t("key.done"));
  const dialog = openDialog({ title: t("key.label"), staysOpen: true }, body, dialogActions(done));
  await showLoaded(body, async () => {
    const { key } = await session.request("create_recovery_key");
    // Should this fail, the next profile says that I have a key.
    session.readProfile().catch(() => {});
    return keyCard(session, keyGroups(key));
  });
}

/**
 * @param {Session} session
 * @param {string[]} groups
 */
function keyCard({ me, site }, groups) {
  const key = groups.join(" ");
  const box = el(
    "textarea",
    { class: "input recovery-key", readonly: true, rows: 2, "aria-label": t("key.label") },
    key,
  );
  const save = () => {
    const facts = { name: me.name, site: site.name ?? location.host + ROOT, id: me.id };
    saveFile("holecard-recovery-key.txt", `${t("key.file", facts)}\n\n${key}\n`, "text/plain");
  };
  return [
    el("p", { class: "prose" }, t("key.shown")),
    box,
    el(
      "div",
      { class: "key-buttons" },
      copyButton(box, t("key.copy"), t("key.copied")),
      actionButton({ class: "button primary" }, save, icon("download"), t("key.toFile")),
    ),
  ];
}

/** @param {Session} session */
export function openKeyEntry(session) {
  const words = { title: t("key.enter"), text: t("key.enter.text"), label: t("key.label") };
  openEntry(session, { ...words, mistake: t("key.enter.notOne") }, false);
}
