/** The screens that stand in for a table: a password, a dead link, being sent away. */

/** @import { Detached } from "../core/protocol.d.ts" */
/** @import { Refused } from "../core/requests.js" */

import { el } from "../core/dom.js";
import { form, Mistake, textField } from "../core/forms.js";
import { showLoaded } from "../core/loading.js";
import { showNotice, toLobby } from "../core/notice.js";
import { loadStyles } from "../core/styles.js";

/** @type {Parameters<typeof showNotice>[1]} */
const BANNED = {
  icon: "ban",
  title: "You are banned from this room",
  text: "Only its host can let you back in. A hand that you had in play is still settled.",
};

/**
 * @param {HTMLElement} screen
 * @param {Refused} refusal
 * @param {{ code: string, wasTyped: boolean, knock: (password?: string) => void }} attempt
 */
export function showShutOut(screen, refusal, { code, wasTyped, knock }) {
  const again = choices(
    el("button", { class: "button primary", onclick: () => knock() }, "Try again"),
    toLobby(""),
  );
  switch (refusal.code) {
    case "wrong_password":
      return askPassword(screen, wasTyped, knock);
    case "no_such_table":
    case "bad_message": {
      const text = `Nothing goes by the code ${code.slice(0, 12)}. The room may have closed or expired, or a letter may be wrong. Ask the host for a fresh link.`;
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
 * @param {Detached} detached
 * @param {() => void} knock
 */
export function showDetached(screen, { reason, ledger, table }, knock) {
  if (reason === "banned") return showNotice(screen, BANNED, toLobby("primary"));
  if (reason === "removed") {
    const text = "A hand that you had in play is still settled, and the room remembers your chips.";
    const back = el("button", { class: "button", onclick: knock }, "Go back in");
    return showNotice(
      screen,
      { icon: "leave", title: "The host removed you", text },
      choices(toLobby("primary"), back),
    );
  }
  const standings = ledger?.rows.length ? ledger : null;
  const sheet = el("div", { class: "final-ledger" });
  const text = standings
    ? "Thanks for playing. Here is how everyone finished."
    : "Thanks for coming.";
  showNotice(
    screen,
    { icon: "chip", title: "The room has closed", text },
    standings && sheet,
    toLobby("primary"),
  );
  if (!standings) return;
  showLoaded(sheet, async () => {
    await loadStyles("room/dialogs.css");
    const { ledgerTable, downloadButton } = await import("./ledger.js");
    return [ledgerTable(standings.rows), downloadButton(table, () => standings.csv)];
  });
}

/**
 * @param {HTMLElement} screen
 * @param {boolean} wasWrong
 * @param {(password: string) => void} knock
 */
function askPassword(screen, wasWrong, knock) {
  const password = textField("Password", {
    type: "password",
    maxlength: 128,
    enterkeyhint: "go",
    "aria-invalid": wasWrong,
  });
  const submit = () => {
    if (!password.get()) throw new Mistake("Type the password.", password.element);
    knock(password.get());
  };
  showNotice(
    screen,
    { icon: "lock", title: "This room has a password", text: "The host can tell you what it is." },
    form({ class: "one-line-form" }, submit, (problem) => {
      if (wasWrong) problem.append("That is not the password. Capitals count.");
      return [password.element, el("button", { class: "button primary" }, "Enter"), problem];
    }),
    toLobby("quiet"),
  );
}

/** @param {HTMLElement[]} buttons */
function choices(...buttons) {
  return el("div", { class: "notice-choices" }, buttons);
}
