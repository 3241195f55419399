/** How many people bet behind a seat, and how much. */

/** @import { SeatBackers } from "../../core/protocol.d.ts" */

import { t } from "../../text/text.js";
import { el, setText } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { dollarsWithin } from "../results.js";
import { emsOf } from "./lettering.js";

/** What the icon, the dot and the gaps take, in ems. */
const TRIMMINGS = 2.2;

export class BackersLine {
  #count = el("b");
  #total = el("span");
  element = el("span", { class: "backers", role: "img" }, icon("people"), this.#count, this.#total);

  /**
   * @param {SeatBackers | undefined} backers
   * @param {number} ems the width that it has
   */
  draw(backers, ems) {
    this.element.hidden = !backers;
    if (!backers) return;
    const count = String(backers.count);
    const total = dollarsWithin(backers.total, ems - TRIMMINGS - emsOf(count), emsOf);
    const words = t("table.plate.backers", backers);
    setText(this.#count, count);
    setText(this.#total, total);
    this.element.setAttribute("aria-label", words);
    this.element.title = words;
    this.element.style.scale = `${Math.min(1, ems / (TRIMMINGS + emsOf(count + total)))} 1`;
  }
}
