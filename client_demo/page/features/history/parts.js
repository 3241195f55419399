/** What the history's screens share. */

/** @import { Face } from "../../ui/art/cards.js" */

import { toneOf } from "../../table/results.js";
import { signedDollars } from "../../text/money.js";
import { cardElement } from "../../ui/art/cards.js";
import { el } from "../../ui/dom.js";

/**
 * @param {string[]} cards
 * @param {Face[]} [faces]
 */
export function cardRun(cards, faces) {
  return el(
    "span",
    { class: "card-run" },
    cards.map((card) => cardElement(card, faces)),
  );
}

/** @param {number} net */
export function netFigure(net) {
  return el("strong", { class: `net ${toneOf(net)}` }, signedDollars(net));
}
