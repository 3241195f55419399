/** The cards of one hand, the dealer's or a player's. */

/** @import { Fan, Point } from "../layout/fan.js" */

import { cardElement, setCard } from "../../ui/art/cards.js";
import { el } from "../../ui/dom.js";
import { SMALL_CARD } from "../layout/fan.js";
import { translation } from "./placing.js";

export class CardRow {
  element = el("div", { class: "card-row" });

  get cards() {
    return /** @type {HTMLElement[]} */ ([...this.element.children]);
  }

  /**
   * @param {(string | null)[]} cards
   * @param {Fan | null} fan null leaves them to screen readers
   * @param {Point} corner
   */
  draw(cards, fan, corner) {
    this.element.classList.toggle("visually-hidden", !fan);
    const drawn = this.cards;
    for (const spare of drawn.slice(cards.length)) spare.remove();
    const face = (fan?.card ?? 0) < SMALL_CARD ? "small" : "full";
    cards.forEach((card, index) => {
      const element = drawn[index] ?? this.element.appendChild(cardElement(null));
      setCard(element, card, [face]);
      const { x, y, turn } = fan?.lies[index] ?? { x: 0, y: 0, turn: 0 };
      element.style.width = `${fan?.card ?? 1}px`;
      element.style.translate = translation({ x: corner.x + x, y: corner.y + y });
      element.style.rotate = `${turn}deg`;
    });
  }
}
