/** The dealer's cards and their total. */

/** @import { Plan } from "../layout/plan.js" */
/** @import { Frame } from "./scene.js" */

import { totalInWords } from "../../core/words.js";
import { t } from "../../text/text.js";
import { el, isDrawn, setText } from "../../ui/dom.js";
import { boxAround, centreOf, fitFan } from "../layout/fan.js";
import { dealerTotal } from "../results.js";
import { CardRow } from "./cards.js";
import { placeBox } from "./placing.js";

const SIDE_BY_SIDE = 1.07;

export class DealerSprite {
  row = new CardRow();
  #total = el("b", { class: "tag-total" });
  #word = el("span", { class: "tag-detail" });
  #slot = el(
    "div",
    { class: "tag-slot", "aria-hidden": true },
    el("span", { class: "tag" }, this.#total, this.#word),
  );
  element = el("div", { class: "dealer", role: "group" }, this.row.element, this.#slot);

  /**
   * @param {Frame} frame
   * @param {Plan["dealer"]} plan
   */
  draw({ placed, landed }, { area, card, text }) {
    const { cards } = placed.dealer;
    const { total, soft, blackjack } = dealerTotal(landed);
    // As on a player's tag, an ace counts either way until the result is known.
    const isOpen = placed.seats.some((seat) => seat?.hands.some((hand) => !hand.outcome));
    const eitherWay = isOpen && soft && total > 11 && total < 21;
    if (isDrawn(this, cards, total, soft, blackjack, eitherWay, area, card, text)) return;

    const fan = fitFan(cards.length, false, area, { card, spread: SIDE_BY_SIDE });
    const box = boxAround(centreOf(area).x, area.y, fan.width, fan.height);
    this.row.draw(cards, fan, box);
    const word = blackjack ? t("outcome.blackjack") : total > 21 ? t("outcome.bust") : "";
    this.#slot.hidden = !total || !cards.length;
    this.#word.hidden = !word;
    setText(this.#total, eitherWay ? `${total - 10}/${total}` : String(total));
    setText(this.#word, word);
    placeBox(this.#slot, { x: box.x - 108, y: box.y, width: 100, height: box.height });
    this.#slot.style.fontSize = `${text}px`;
    const hand = word || totalInWords(total, soft);
    this.element.setAttribute(
      "aria-label",
      t(total ? "hand.dealer" : "hand.dealer.empty", { hand }),
    );
  }
}
