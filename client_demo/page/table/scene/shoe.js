/** The shoe and the discards. How far the shoe has been dealt can be read off both. */

/** @import { Plan } from "../layout/plan.js" */
/** @import { Frame } from "./scene.js" */

import { t } from "../../text/text.js";
import { cardElement } from "../../ui/art/cards.js";
import { el, isDrawn, setText } from "../../ui/dom.js";
import { depthOf } from "../shoe.js";
import { boxOfDisc, placeBox } from "./placing.js";

export class ShoeSprite {
  #shoe = el(
    "div",
    { class: "shoe", "aria-hidden": true },
    el(
      "div",
      { class: "shoe-box" },
      el(
        "span",
        { class: "shoe-well" },
        el("i", { class: "shoe-cards" }),
        el("i", { class: "cut-card" }),
      ),
      cardElement(null),
      el("span", { class: "shoe-lip" }),
    ),
  );
  #discards = el(
    "div",
    { class: "discards", "aria-hidden": true },
    el("span", { class: "discard-pile" }, cardElement(null)),
  );
  #words = el("span");
  #count = el("p", { class: "shoe-count", role: "img" }, this.#words, el("i", { class: "gauge" }));
  element = el("div", { class: "dealing" }, this.#discards, this.#shoe, this.#count);

  /**
   * @param {Frame} frame
   * @param {Plan} plan
   */
  draw({ placed, notes }, { shoe, discards, count }) {
    const depth = notes.live ? depthOf(placed) : null;
    if (isDrawn(this, depth, shoe, discards, count)) return;
    placeBox(this.#shoe, boxOfDisc(shoe));
    this.element.classList.toggle("readable", depth !== null);
    this.#discards.hidden = this.#count.hidden = !depth;
    if (!depth) return;
    const { size, left, behindCut, discarded } = depth;
    const toCut = (left ?? 0) - behindCut;
    placeBox(this.#discards, boxOfDisc(discards));
    this.#count.style.translate = `calc(${count.x}px - 50%) calc(${count.y}px - 50%)`;
    this.#count.style.fontSize = `${Math.max(10, shoe.size / 8.5).toFixed(1)}px`;
    for (const [name, cards] of Object.entries({ left: left ?? 0, cut: behindCut, discarded })) {
      this.element.style.setProperty(`--${name}`, String(cards / size));
    }
    this.element.classList.toggle("cut", toCut <= 0);
    this.#discards.classList.toggle("empty", !discarded);
    setText(this.#words, left === null ? t("shoe.shuffling") : t("shoe.left", { count: left }));
    const name =
      left === null
        ? t("shoe.name.shuffling")
        : t(toCut > 0 ? "shoe.name" : "shoe.name.cut", { left, size, toCut });
    this.#count.setAttribute("aria-label", name);
    this.#count.title = name;
  }
}
