/** The screens that stand in for a table: a password, a dead link, being removed, the end. */

/** @import { Ledger } from "../../core/protocol.d.ts" */
/** @import { Refused } from "../../core/requests.js" */

import { t } from "../../text/text.js";
import { el } from "../../ui/dom.js";
import { form, Mistake, textField } from "../../ui/forms.js";
import { showNotice, toLobby } from "../../ui/notice.js";
import { finalLedger } from "./closed-room.js";

/**
 * @typedef {object} Attempt
 * @property {string} code
 * @property {boolean} wasTyped the password was
 * @property {(password?: string) => void} join tries again
 * @property {Ledger | null} finalLedger of a room that closed while I was in it
 */

/**
 * @param {HTMLElement} screen
 * @param {Refused} refusal
 * @param {Attempt} attempt
 */
export function showJoinRefused(screen, refusal, attempt) {
  const { code, join } = attempt;
  const again = choices(
    el("button", { class: "button primary", onclick: () => join() }, t("ui.tryAgain")),
    toLobby(""),
  );
  switch (refusal.code) {
    case "wrong_password":
      return askPassword(screen, attempt);
    case "no_such_table":
    case "bad_message": {
      const text = t("room.notFound.text", { code: code.slice(0, 12) });
      return showNotice(
        screen,
        { icon: "help", title: t("room.notFound.title"), text },
        toLobby("primary"),
      );
    }
    case "locked": {
      const text = t("room.locked.text");
      return showNotice(screen, { icon: "lock", title: t("room.locked.title"), text }, again);
    }
    case "banned":
      return showBanned(screen);
    default:
      return showNotice(
        screen,
        { icon: "alert", title: t("room.failed"), text: refusal.message },
        again,
      );
  }
}

/**
 * @param {HTMLElement} screen
 * @param {"banned" | "removed"} reason
 * @param {() => void} join
 */
export function showRemoved(screen, reason, join) {
  if (reason === "banned") return showBanned(screen);
  const text = t("room.removed.text");
  const back = el("button", { class: "button", onclick: join }, t("room.removed.return"));
  showNotice(
    screen,
    { icon: "leave", title: t("room.removed.title"), text },
    choices(toLobby("primary"), back),
  );
}

/**
 * @param {HTMLElement} screen
 * @param {Attempt} attempt
 */
function askPassword(screen, { code, wasTyped: wasWrong, join, finalLedger: ledger }) {
  showNotice(
    screen,
    // A seat needs no password, so someone who was there at the end may never have typed it.
    ledger
      ? {
          icon: "chip",
          title: t("room.closed.title"),
          text: t("room.closed.needsPassword"),
        }
      : {
          icon: "lock",
          title: t("room.password.title"),
          text: t("room.password.text"),
        },
    passwordForm(wasWrong, join),
    ledger && el("div", { class: "final-ledger" }, finalLedger(code, ledger)),
    toLobby("quiet"),
  );
}

/**
 * @param {boolean} wasWrong the last one typed
 * @param {(password: string) => void} join
 */
export function passwordForm(wasWrong, join) {
  const password = textField(t("room.password.label"), {
    type: "password",
    maxlength: 128,
    enterkeyhint: "go",
    "aria-invalid": wasWrong,
  });
  const submit = () => {
    if (!password.get()) throw new Mistake(t("room.password.empty"), password.element);
    join(password.get());
  };
  return form({ class: "one-line-form" }, submit, (problem) => {
    if (wasWrong) problem.append(t("room.password.wrong"));
    return [
      password.element,
      el("button", { class: "button primary" }, t("room.password.submit")),
      problem,
    ];
  });
}

/** @param {HTMLElement} screen */
function showBanned(screen) {
  showNotice(
    screen,
    { icon: "ban", title: t("room.banned.title"), text: t("room.banned.text") },
    toLobby("primary"),
  );
}

/** @param {HTMLElement[]} buttons */
function choices(...buttons) {
  return el("div", { class: "notice-choices" }, buttons);
}
