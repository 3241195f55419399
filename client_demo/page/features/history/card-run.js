/** A hand's cards in a row, for the history's screens. */

/** @import { Face } from "../../ui/art/cards.js" */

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
