/** The screens that stand in for a table: a password, a dead link, being sent away, the end. */

/** @import { Ledger } from "../../core/protocol.d.ts" */
/** @import { Refused } from "../../core/requests.js" */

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

/** @type {Parameters<typeof showNotice>[1]} */
const BANNED = {
  icon: "ban",
  title: "You are banned from this room",
  text: "Only its host can let you back in. A hand that you had in play is still settled.",
};

/**
 * @param {HTMLElement} screen
 * @param {Refused} refusal
 * @param {Attempt} attempt
 */
export function showShutOut(screen, refusal, attempt) {
  const { code, join } = attempt;
  const again = choices(
    el("button", { class: "button primary", onclick: () => join() }, "Try again"),
    toLobby(""),
  );
  switch (refusal.code) {
    case "wrong_password":
      return askPassword(screen, attempt);
    case "no_such_table":
    case "bad_message": {
      const text = `Nothing goes by the code ${code.slice(0, 12)}. The room may have expired, or a letter may be wrong. Ask the host for a fresh link.`;
      return showNotice(
        screen,
        { icon: "help", title: "There is no table here", text },
        toLobby("primary"),
      );
    }
    case "locked": {
      const text = "The host is letting nobody new in. Ask them to unlock it, then try again.";
      return showNotice(screen, { icon: "lock", title: "This room is locked", text }, again);
    }
    case "banned":
      return showNotice(screen, BANNED, toLobby("primary"));
    default:
      return showNotice(
        screen,
        { icon: "alert", title: "The table did not open", text: refusal.message },
        again,
      );
  }
}

/**
 * @param {HTMLElement} screen
 * @param {"banned" | "removed"} reason
 * @param {() => void} join
 */
export function showSentAway(screen, reason, join) {
  if (reason === "banned") return showNotice(screen, BANNED, toLobby("primary"));
  const text = "A hand that you had in play is still settled, and the room remembers your chips.";
  const back = el("button", { class: "button", onclick: join }, "Go back in");
  showNotice(
    screen,
    { icon: "leave", title: "The host removed you", text },
    choices(toLobby("primary"), back),
  );
}

/**
 * @param {HTMLElement} screen
 * @param {Attempt} attempt
 */
function askPassword(screen, { code, wasTyped: wasWrong, join, finalLedger: ledger }) {
  const password = textField("Password", {
    type: "password",
    maxlength: 128,
    enterkeyhint: "go",
    "aria-invalid": wasWrong,
  });
  const submit = () => {
    if (!password.get()) throw new Mistake("Type the password.", password.element);
    join(password.get());
  };
  showNotice(
    screen,
    // A seat needs no password, so someone who was there at the end may never have typed it.
    ledger
      ? {
          icon: "chip",
          title: "The room has closed",
          text: "To see its history too, type its password.",
        }
      : {
          icon: "lock",
          title: "This room has a password",
          text: "The host can tell you what it is.",
        },
    form({ class: "one-line-form" }, submit, (problem) => {
      if (wasWrong) problem.append("That is not the password. Capitals count.");
      return [password.element, el("button", { class: "button primary" }, "Enter"), problem];
    }),
    ledger && el("div", { class: "final-ledger" }, finalLedger(code, ledger)),
    toLobby("quiet"),
  );
}

/** @param {HTMLElement[]} buttons */
function choices(...buttons) {
  return el("div", { class: "notice-choices" }, buttons);
}
