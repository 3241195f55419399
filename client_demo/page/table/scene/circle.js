/** A seat's betting circle and the chips in it. */

/** @import { Disc } from "../layout/plan.js" */

import { dollars } from "../../text/money.js";
import { t } from "../../text/text.js";
import { el, setText } from "../../ui/dom.js";
import { Pile } from "./pile.js";
import { boxOfDisc, grown, placeBox } from "./placing.js";
import { Ring } from "./ring.js";

export class Circle {
  pile = new Pile();
  ring = new Ring();
  #hint = el("span", { class: "circle-hint" }, t("bet.place"));
  #sum = el("span", { class: "circle-sum" });
  #button;
  #disc;
  element;

  /** @param {((click: MouseEvent) => void) | undefined} takeChip */
  constructor(takeChip) {
    this.#button = el("button", {
      class: "circle-button",
      type: "button",
      "aria-label": t("bet.takeChip"),
      "data-repeats": true,
      onclick: takeChip,
    });
    this.#disc = el(
      "div",
      { class: "circle" },
      this.#hint,
      this.pile.element,
      this.#sum,
      this.#button,
    );
    this.element = el("div", null, this.ring.element, this.#disc);
  }

  /**
   * @param {Disc | null} disc
   * @param {number[][]} stacks
   * @param {{ labelled: boolean, open: boolean, awaited: boolean }} state `open`: it is mine to change
   */
  draw(disc, stacks, { labelled, open, awaited }) {
    this.element.hidden = !disc;
    if (!disc) return;
    const sum = stacks.flat().reduce((a, b) => a + b, 0);
    placeBox(this.#disc, boxOfDisc(disc));
    this.#disc.style.setProperty("--chip-size", `${chipSizeIn(disc)}px`);
    this.#disc.style.fontSize = `${Math.max(11, disc.size / 7.5).toFixed(1)}px`;
    this.#disc.classList.toggle("open", open);
    this.pile.draw(stacks);
    this.#hint.hidden = !open || sum > 0;
    this.#button.hidden = !open;
    this.#button.setAttribute("aria-disabled", String(!sum));
    this.#sum.hidden = !labelled || !sum;
    setText(this.#sum, dollars(sum));
    this.ring.draw(awaited ? grown(boxOfDisc(disc), 1) : null, disc.size / 2 + 1, {
      beside: disc.size / 2,
      inside: disc.size / 4,
    });
  }
}

/** @param {Disc} disc */
export function chipSizeIn({ size }) {
  return Math.min(size * 0.72, 22 + size * 0.36);
}
