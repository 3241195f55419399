/** A betting circle and the chips in it. */

/** @import { Disc } from "../layout/plan.js" */

import { t } from "../../text/text.js";
import { el, isDrawn, setText } from "../../ui/dom.js";
import { sumOf } from "../bets.js";
import { resizeFrom } from "./motion.js";
import { Pile } from "./pile.js";
import { boxOfDisc, placeBox } from "./placing.js";

/**
 * @typedef {object} CircleState
 * @property {string} [label] of its sum
 * @property {string} [name] for screen readers, where the label does not say what it is the sum of
 * @property {string} [hint] printed in it while it is empty
 * @property {{ name: string, chosen: boolean, alone: boolean } | null} [open] it is mine to change.
 * The next chip goes to the one that is `chosen`, and `name` is what a press on another does
 */

export class Circle {
  pile = new Pile();
  #hint = el("span", { class: "circle-hint" });
  #name = el("span", { class: "visually-hidden" });
  #sum = el("span", { class: "circle-sum" });
  #button;
  /** @type {Disc | null} */
  #disc = null;
  element;

  /**
   * @param {"main" | "side" | "behind"} kind its class
   * @param {(click: MouseEvent) => void} press
   */
  constructor(kind, press) {
    this.#button = el("button", { class: "circle-button", type: "button", onclick: press });
    this.element = el(
      "div",
      { class: `circle ${kind}`, hidden: true },
      this.#hint,
      this.pile.element,
      this.#name,
      this.#sum,
      this.#button,
    );
  }

  /**
   * @param {Disc | null} disc
   * @param {number[][]} stacks
   * @param {CircleState} state
   */
  draw(disc, stacks, { label = "", name = "", hint = "", open = null }) {
    if (isDrawn(this, disc && [disc, stacks, label, name, hint, open])) return;
    this.#resize(disc);
    this.element.hidden = !disc;
    if (!disc) return;
    const isEmpty = !sumOf(stacks.flat());
    placeBox(this.element, boxOfDisc(disc));
    this.element.style.setProperty("--chip-size", `${chipSizeIn(disc)}px`);
    // Each new size of text has a font to be loaded, even where no text is shown.
    if (label || hint)
      this.element.style.fontSize = `${Math.max(11, disc.size / 7.5).toFixed(1)}px`;
    this.element.classList.toggle("open", Boolean(open?.chosen));
    this.element.classList.toggle("chosen", Boolean(open?.chosen && !open.alone));
    this.pile.draw(stacks);
    this.#hint.hidden = !isEmpty || !hint;
    setText(this.#hint, hint);
    this.#sum.hidden = isEmpty || !label;
    setText(this.#sum, label);
    setText(this.#name, isEmpty ? "" : name);
    this.#button.hidden = !open;
    this.#button.setAttribute("aria-label", !open || open.chosen ? t("bet.takeChip") : open.name);
    this.#button.setAttribute("aria-disabled", String(Boolean(open?.chosen) && isEmpty));
    // The second half of a double tap that chooses a circle must not take a chip from it.
    this.#button.toggleAttribute("data-repeats", Boolean(open?.chosen));
  }

  /** @param {Disc | null} disc */
  #resize(disc) {
    const last = this.#disc;
    this.#disc = disc;
    if (!last || !disc || last.size === disc.size) return;
    const growth = last.size / disc.size;
    resizeFrom(this.element, growth, (last.size - disc.size) / 2);
    resizeFrom(this.pile.element, chipSizeIn(last) / chipSizeIn(disc) / growth);
  }
}

/** @param {Disc} disc */
export function chipSizeIn({ size }) {
  return Math.min(size * 0.72, 22 + size * 0.36);
}
