/** Speaks the game to a screen reader: the play politely, and what is asked of me at once. */

import { el, setText } from "../ui/dom.js";

const LINES_KEPT = 30;

export class Announcer {
  #log = el("div", { role: "log", "aria-live": "polite", "aria-label": "Play by play" });
  #call = el("div", { "aria-live": "assertive", "aria-atomic": true });
  element = el("div", { class: "announcer visually-hidden" }, this.#log, this.#call);

  /** @param {string} line */
  tell(line) {
    this.#log.append(el("p", null, line));
    if (this.#log.childElementCount > LINES_KEPT) this.#log.firstElementChild?.remove();
  }

  /** @param {string} text it is spoken only when it changes */
  call(text) {
    setText(this.#call, text);
  }
}
