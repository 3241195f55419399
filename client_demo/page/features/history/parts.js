/** What the history's screens share. */

import { toneOf } from "../../table/results.js";
import { signedDollars } from "../../text/money.js";
import { cardElement } from "../../ui/art/cards.js";
import { el } from "../../ui/dom.js";

/** @param {string[]} cards */
export function cardRun(cards) {
  return el(
    "span",
    { class: "card-run" },
    cards.map((card) => cardElement(card)),
  );
}

/** @param {number} net */
export function netFigure(net) {
  return el("strong", { class: `net ${toneOf(net)}` }, signedDollars(net));
}
