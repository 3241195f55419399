/** The coach's strip between the felt and the buttons. It keeps its height, so nothing jumps. */

/** @import { Action, Advice } from "../../core/protocol.d.ts" */
/** @import { Remark } from "./remarks.js" */

import { sentences } from "../../table/phrases.js";
import { listed } from "../../text/formats.js";
import { signedDollars } from "../../text/money.js";
import { t } from "../../text/text.js";
import { el, isDrawn, setChildren, setText } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { accuracyOf, readTally } from "./tally.js";

/** @typedef {{ remark?: Remark, advice?: Advice, bet?: number }} Saying */

/** From this many cents up, five values fit a phone only in whole dollars. */
const LARGE = 10_000;

export class Strip {
  #remark = el("p", { class: "coach-remark" });
  #values = el("ol", { class: "coach-values", "aria-label": t("coach.values") });
  #spoken = el("p", { class: "visually-hidden", role: "status" });
  #score = el("span");
  #button;
  #count;
  #element;

  /**
   * @param {HTMLElement} felt
   * @param {{ settings: () => void, count: () => void }} open
   */
  constructor(felt, open) {
    const button = { class: "coach-score", onclick: open.settings };
    this.#button = el("button", button, icon("coach"), this.#score);
    const count = { class: "coach-count", onclick: open.count };
    this.#count = el("button", count, icon("eye"), t("count.open"));
    const words = el("div", { class: "coach-words" }, this.#remark, this.#values);
    this.#element = el(
      "section",
      { class: "coach", "aria-label": t("coach.title") },
      words,
      this.#count,
      this.#button,
      this.#spoken,
    );
    felt.querySelector(".felt-root")?.after(this.#element);
  }

  /** @param {(Saying & { canCount: boolean }) | null} state null hides it */
  draw(state) {
    const accuracy = accuracyOf(readTally());
    if (isDrawn(this, state, accuracy)) return;
    const { remark, advice, bet = 0 } = state ?? {};
    const worths = advice ? ranked(advice, bet) : [];
    const best = advice ? t("coach.best", { move: t(`coach.move.${advice.best}`) }) : "";

    this.#element.hidden = !state;
    this.#count.hidden = !state?.canCount;
    this.#element.dataset.best = advice?.best ?? "";
    this.#remark.dataset.tone = remark?.tone ?? "";
    setText(this.#remark, remark?.text ?? sentences(best, t("coach.onAverage")));
    this.#values.hidden = !advice;
    setChildren(
      this.#values,
      worths.map(([name, worth]) => el("li", null, name, " ", el("b", null, worth))),
    );
    setText(this.#score, accuracy ?? t("coach.title"));
    this.#button.setAttribute(
      "aria-label",
      accuracy ? t("coach.score", { accuracy }) : t("coach.title"),
    );
    const values = listed(
      worths.map((worth) => worth.join(" ")),
      "unit",
    );
    const said = sentences(!remark?.unspoken && remark?.text, best, values);
    setText(this.#spoken, said && t("coach.says", { said }));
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
      return [t(`coach.move.${action}`), signedDollars(Math.round((value * bet) / step) * step)];
    });
}
