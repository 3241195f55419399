/** The dealer's chip rack, and the emblem that the dealer's cards are laid on. */

/** @import { Box } from "../layout/fan.js" */

import { el, svg } from "../../ui/dom.js";
import { placeBox } from "./placing.js";

const ROLLS = ["one", "five", "five", "quarter", "quarter", "hundred", "hundred", "purple"];

/** @param {Box} box */
export function emblemElement(box) {
  const lozenge = "M50 4Q59 21 74 30 59 39 50 56 41 39 26 30 41 21 50 4Z";
  const keyhole = "M48.2 30.5a4.4 4.4 0 1 1 3.6 0l2 8.5h-7.6Z";
  const picture = svg(
    "svg",
    { viewBox: "0 0 100 76" },
    svg("path", { d: lozenge + keyhole, "fill-rule": "evenodd" }),
    svg("text", { x: 51, y: 71 }, "HOLECARD"),
  );
  const emblem = el("div", { class: "emblem", "aria-hidden": true }, picture);
  placeBox(emblem, box);
  return emblem;
}

/** @param {Box} box */
export function rackElement(box) {
  const rack = el(
    "div",
    { class: "rack" },
    ROLLS.map((roll) => el("span", { class: `roll-${roll}` })),
  );
  placeBox(rack, box);
  return rack;
}
