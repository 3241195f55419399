/** One hand of a seat: its cards, a tag with its total, wager and result, and its ring. */

/** @import { HandView } from "../../core/protocol.d.ts" */
/** @import { HandPlace } from "../layout/hands.js" */

import { totalInWords } from "../../core/words.js";
import { dollars, spellingsOf } from "../../text/money.js";
import { t } from "../../text/text.js";
import { el, isDrawn, setText } from "../../ui/dom.js";
import { TAG_HEIGHT } from "../layout/hands.js";
import { outcomeName, toneOf, totalOnTag } from "../results.js";
import { CardRow } from "./cards.js";
import { emsOf } from "./lettering.js";
import { grown, placeBox } from "./placing.js";
import { Ring } from "./ring.js";

const SMALLEST_TEXT = 9;
/** Around a tag's two texts: in ems, and in pixels once it is tight. See styles/hands.css. */
const [PADDING, TIGHT_PADDING] = [1.4, 8];

export class HandSprite {
  row = new CardRow();
  ring = new Ring();
  #total = el("b", { class: "tag-total" });
  #detail = el("span", { class: "tag-detail" });
  tag = el("span", { class: "tag" }, this.#total, this.#detail);
  #slot = el("div", { class: "tag-slot", "aria-hidden": true, hidden: true }, this.tag);
  element = el(
    "div",
    { class: "hand", role: "group" },
    this.row.element,
    this.ring.element,
    this.#slot,
  );

  /**
   * @param {HandView} hand
   * @param {HandView} counted the same hand, without the cards that are still in the air
   * @param {HandPlace} place
   * @param {boolean} awaited
   */
  draw(hand, counted, { fan, cards, tag }, awaited) {
    if (isDrawn(this, hand, counted, fan, cards, tag, awaited)) return;
    this.row.draw(hand.cards, fan, cards);
    const total = counted.cards.length ? totalOnTag({ ...counted, outcome: hand.outcome }) : "";
    const size = tag.height / TAG_HEIGHT;
    const ems = (/** @type {string} */ text) => emsOf(total + text) + PADDING;
    const wordings = detailsOf(hand);
    const detail =
      wordings.find((text) => ems(text) * size * 0.88 <= tag.width) ?? wordings.at(-1) ?? "";
    const fitted = Math.max(SMALLEST_TEXT, Math.min(size, tag.width / ems(detail)));
    const tight = fitted < 11;
    const width = tight ? emsOf(total + detail) * fitted + TIGHT_PADDING : 0;

    setText(this.#total, total);
    setText(this.#detail, detail);
    this.#total.hidden = !total;
    placeBox(this.#slot, tag);
    // Hidden until it has a place, or it would glide there from the corner.
    this.#slot.hidden = false;
    this.tag.style.fontSize = `${fitted.toFixed(1)}px`;
    this.tag.classList.toggle("tight", tight);
    // Letters that may not shrink any more are condensed.
    this.tag.style.transform = width > tag.width ? `scaleX(${tag.width / width})` : "";
    this.element.dataset.tone = hand.outcome ? toneOf(hand.net ?? 0) : "";
    this.element.classList.toggle("awaited", awaited);
    this.element.setAttribute("aria-label", describe(hand, counted));

    const margin = Math.min(11, 1.5 + (fan?.card ?? 0) / 11);
    const around = grown(fan ? cards : tag, margin);
    this.ring.draw(awaited ? around : null, margin * 1.8, {
      beside: Math.max(0, (tag.width - around.width) / 2),
      inside: margin + (fan?.card ?? 0) / 2,
    });
  }
}

/**
 * What the tag may say beside the total, longest first.
 * @param {HandView} hand
 */
function detailsOf({ outcome, net, wager }) {
  if (!outcome) return spellingsOf(wager);
  const name = outcomeName(outcome);
  if (!net) return [`${name} ${dollars(wager)}`, name];
  const sums = spellingsOf(net, "exceptZero");
  return [`${name} ${sums[0]}`, ...sums];
}

/**
 * @param {HandView} hand
 * @param {HandView} counted
 */
function describe({ wager, doubled, outcome, net }, { total, soft }) {
  const stake = doubled ? "doubled" : "single";
  return t(outcome ? `hand.settled.${stake}` : `hand.inPlay.${stake}`, {
    total: totalInWords(total, soft),
    wager,
    outcome: outcomeName(outcome),
    net: net ?? 0,
  });
}
