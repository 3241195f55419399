/** For a browser that was signed out, deleted its player, or is banned from the site. */

/** @import { Session, ShutOut } from "../core/session.js" */

import { getPreference, setPreference } from "../core/preferences.js";
import { openKeyEntry } from "../features/profile/recovery.js";
import { openTransferEntry } from "../features/profile/transfer.js";
import { t } from "../text/text.js";
import { actionButton } from "../ui/buttons.js";
import { el } from "../ui/dom.js";
import { showNotice } from "../ui/notice.js";

/**
 * A refused `hello` says nothing about the site, so the last welcome's link is kept.
 * @param {Session} session
 */
export function rememberContact(session) {
  session.on("welcome", () => setPreference("contact", session.site.contact_url));
}

/**
 * @param {HTMLElement} screen
 * @param {Session} session
 * @param {ShutOut} why
 */
export function showShutOut(screen, session, why) {
  const isBan = why === "banned_from_site" || why === "address_banned";
  const contact = getPreference("contact", "");
  const mayComeBack = why === "signed_out" || why === "address_banned";
  showNotice(
    screen,
    {
      icon: isBan ? "ban" : why === "deleted" ? "check" : "lock",
      title: t(`shutOut.${why}`),
      text: t(`shutOut.${why}.text`),
    },
    el(
      "div",
      { class: "notice-choices" },
      mayComeBack && [
        actionButton(null, () => openKeyEntry(session), t("key.enter")),
        actionButton(null, () => openTransferEntry(session), t("transfer.enter.title")),
      ],
      isBan
        ? actionButton(null, () => location.reload(), t("ui.tryAgain"))
        : actionButton(null, () => session.identity.startAfresh(), t("shutOut.newGuest")),
    ),
    contact && el("a", { class: "button quiet", href: contact }, t("shutOut.contact")),
  );
}
