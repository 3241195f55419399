/** Figures that several dialogs show in the same way. */

import { toneOf } from "../table/results.js";
import { signedDollars } from "../text/money.js";
import { cardElement } from "../ui/art/cards.js";
import { el } from "../ui/dom.js";

/**
 * What was won or lost, in its colour.
 * @param {number} cents
 */
export function netFigure(cents) {
  return el("strong", { class: `net ${toneOf(cents)}` }, signedDollars(cents));
}

/**
 * An entry of a `dl`.
 * @param {string} name
 * @param {string | number | Element} value
 */
export function namedFigure(name, value) {
  return el("div", null, el("dt", null, name), el("dd", null, value));
}

/**
 * A few cards, over what they count for.
 * @param {readonly string[]} cards
 * @param {string} heading
 * @param {string} note
 */
export function cardValue(cards, heading, note) {
  const fan = el(
    "div",
    { class: "value-cards", "aria-hidden": true },
    cards.map((card) => cardElement(card)),
  );
  return el("div", null, fan, el("strong", null, heading), el("small", null, note));
}
