/** The screens that stand in for a tournament: a password, a dead link, being removed. */

/** @import { Refused } from "../../core/requests.js" */

import { forgetTournament } from "../../core/known-tournaments.js";
import { t } from "../../text/text.js";
import { el } from "../../ui/dom.js";
import { showNotice, toLobby } from "../../ui/notice.js";
import { passwordForm } from "../room/no-entry.js";

/**
 * @param {HTMLElement} screen
 * @param {Refused} refusal
 * @param {{ code: string, wasTyped: boolean, knock: (password?: string) => void }} attempt
 */
export function showRefused(screen, refusal, { code, wasTyped, knock }) {
  if (refusal.code === "wrong_password") {
    return showNotice(
      screen,
      { icon: "lock", title: t("tournament.password"), text: t("tournament.password.text") },
      passwordForm(wasTyped, knock),
      toLobby("quiet"),
    );
  }
  // One day the code may be a room's.
  if (refusal.reason === "no_such_tournament") forgetTournament(code);
  const isFinal = ["no_such_table", "banned"].includes(refusal.code);
  const again = el("button", { class: "button primary", onclick: () => knock() }, t("ui.tryAgain"));
  showNotice(
    screen,
    { icon: "alert", title: t("tournament.failed"), text: refusal.message },
    el("div", { class: "notice-choices" }, !isFinal && again, toLobby(isFinal ? "primary" : "")),
  );
}
