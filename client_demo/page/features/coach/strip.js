/** The coach's strip between the felt and the buttons. It keeps its height, so nothing jumps. */

/** @import { Action, Advice } from "../../core/protocol.d.ts" */
/** @import { Remark } from "./remarks.js" */

import { spelledOut } from "../../table/results.js";
import { signedDollars } from "../../text/money.js";
import { el, setChildren, setText } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { accuracyOf, readTally } from "./tally.js";

/** From this many cents up, five values fit a phone only in whole dollars. */
const LARGE = 10_000;

export class Strip {
  #remark = el("p", { class: "coach-remark" });
  #values = el("ol", { class: "coach-values", "aria-label": "What each move is worth" });
  #spoken = el("p", { class: "visually-hidden", role: "status" });
  #score = el("span");
  #button;
  #element;
  #drawn = "";

  /**
   * @param {HTMLElement} felt
   * @param {() => void} openSettings
   */
  constructor(felt, openSettings) {
    const button = { class: "coach-score", onclick: openSettings };
    this.#button = el("button", button, icon("coach"), this.#score);
    const words = el("div", { class: "coach-words" }, this.#remark, this.#values);
    this.#element = el(
      "section",
      { class: "coach", "aria-label": "Coach" },
      words,
      this.#button,
      this.#spoken,
    );
    felt.querySelector(".felt-root")?.after(this.#element);
  }

  /** @param {{ remark?: Remark, advice?: Advice, bet?: number } | null} state null hides it */
  draw(state) {
    const accuracy = accuracyOf(readTally());
    const drawn = JSON.stringify([state, accuracy]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    const { remark, advice, bet = 0 } = state ?? {};
    const worths = advice ? ranked(advice, bet) : [];
    const best = advice ? `Best move: ${spelledOut(advice.best)}.` : "";

    this.#element.hidden = !state;
    this.#element.dataset.best = advice?.best ?? "";
    this.#remark.dataset.tone = remark?.tone ?? "";
    setText(this.#remark, remark?.text ?? `${best} On average:`);
    this.#values.hidden = !advice;
    setChildren(
      this.#values,
      worths.map(([name, worth]) => el("li", null, name, " ", el("b", null, worth))),
    );
    setText(this.#score, accuracy ?? "Coach");
    this.#button.setAttribute("aria-label", accuracy ? `Coach: ${accuracy} accurate` : "Coach");
    const said = [
      !remark?.unspoken && remark?.text,
      best,
      worths.map((w) => w.join(" ")).join(", "),
    ];
    const sentence = said.filter(Boolean).join(" ");
    setText(this.#spoken, sentence && `Coach: ${sentence}`);
  }

  destroy() {
    this.#element.remove();
  }
}

/**
 * Each move's name and worth, best first.
 * @param {Advice} advice
 * @param {number} bet
 */
function ranked({ best, values }, bet) {
  const moves = /** @type {[Action, number][]} */ (Object.entries(values));
  return moves
    .sort(([one, its], [other, theirs]) => +(other === best) - +(one === best) || theirs - its)
    .map(([action, value]) => {
      const step = Math.abs(value * bet) < LARGE ? 1 : 100;
      return [spelledOut(action), signedDollars(Math.round((value * bet) / step) * step)];
    });
}
