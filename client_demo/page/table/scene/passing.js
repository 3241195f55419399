/** What crosses the felt and does not stay: chips on their way, swept cards, and a shuffle. */

/** @import { Point } from "../layout/fan.js" */
/** @import { Disc, Plan } from "../layout/plan.js" */

import { cardElement } from "../../ui/art/cards.js";
import { chipsFor } from "../../ui/art/chips.js";
import { el } from "../../ui/dom.js";
import { CARD_RATIO, centreOf } from "../layout/fan.js";
import { PAYOUT_MS } from "../playback.js";
import { chipSizeIn } from "./circle.js";
import { riffle, travel } from "./motion.js";
import { Pile } from "./pile.js";

const CARDS_IN_A_SHUFFLE = 14;

export class Passing {
  element = el("div", { class: "passing", "aria-hidden": true });

  /**
   * The house's chips join the wager and both go home, or the house takes what was lost.
   * @param {{ house: Point, stake: Disc, home: Point }} places
   * @param {number} wager
   * @param {number} net
   */
  pay({ house, stake, home }, wager, net) {
    const beside = { x: stake.x - chipSizeIn(stake), y: stake.y };
    this.carry(wager + Math.min(0, net), stake, [stake, stake, home], PAYOUT_MS);
    this.carry(Math.abs(net), stake, net > 0 ? [house, beside, home] : [stake, house], PAYOUT_MS);
  }

  /**
   * @param {number} cents
   * @param {Disc} stake the chips have the size of those in it
   * @param {Point[]} stops
   * @param {number} duration
   */
  carry(cents, stake, stops, duration) {
    if (cents <= 0) return;
    const pile = new Pile();
    pile.draw([chipsFor(cents)]);
    pile.element.style.setProperty("--chip-size", `${chipSizeIn(stake)}px`);
    travel(this.element.appendChild(pile.element), stops, duration);
  }

  /**
   * @param {HTMLElement[]} cards
   * @param {Disc | Point} to they shrink into a disc, and fade at a point
   */
  sweep(cards, to) {
    for (const card of cards) {
      const [x, y = 0] = card.style.translate.split(" ").map(Number.parseFloat);
      const width = Number.parseFloat(card.style.width);
      const end = "size" in to ? { x: to.x - width / 2, y: to.y - (width * CARD_RATIO) / 2 } : to;
      if ("size" in to) card.animate({ scale: [1, (to.size * 0.6) / width] }, 420);
      travel(this.element.appendChild(card), [{ x, y }, end], 420);
    }
  }

  /**
   * The discards are riffled in front of the dealer, and go into the shoe.
   * @param {Plan} plan
   */
  shuffle({ discards, dealer, shoe }) {
    const width = dealer.card * 0.8;
    /** @type {(centre: Point) => Point} */
    const corner = ({ x, y }) => ({ x: x - width / 2, y: y - (width * CARD_RATIO) / 2 });
    for (let place = 0; place < CARDS_IN_A_SHUFFLE; place++) {
      const card = this.element.appendChild(cardElement(null));
      card.style.width = `${width}px`;
      const stops = { from: corner(discards), at: corner(centreOf(dealer.area)), to: corner(shoe) };
      riffle(card, stops, width * (place % 2 ? 0.75 : -0.75), place / CARDS_IN_A_SHUFFLE);
    }
  }
}
