/** The table itself: lit felt, rail, the rules in print, and the dealer's furniture. */

/** @import { Rules } from "../../core/protocol.d.ts" */
/** @import { Plan } from "../layout/plan.js" */

import { limitsInWords } from "../../core/words.js";
import { t } from "../../text/text.js";
import { el, isDrawn, setChildren, svg } from "../../ui/dom.js";
import { railPath } from "../layout/rail.js";
import { emblemElement, rackElement } from "./furniture.js";

/** @typedef {[name: string, width: number, drop: number]} Layer in widths of the rail */

/**
 * Faint strokes on one another make a soft edge, far cheaper than a blur.
 * @type {(name: string, widest: number, narrowest: number, drop: number) => Layer[]}
 */
const soft = (name, widest, narrowest, drop) =>
  Array.from({ length: 8 }, (_, step) => [name, widest + ((narrowest - widest) * step) / 7, drop]);

/** @type {Layer[]} From the bottom up. */
const RAIL = [
  ...soft("rail-shade", 2.9, 1.7, 0),
  ["rail-inlay", 1.62, 0],
  ["rail-wood", 1.52, 0],
  ["rail-seam", 1.08, 0],
  ["rail-leather", 1, 0],
  ...soft("rail-sheen", 0.72, 0.1, -0.12),
  ["rail-stitch", 0.03, 0.3],
];

const NAP = napTile(128);
let clothsMade = 0;

/**
 * The felt's fibres, as a CSS image that repeats.
 * @param {number} size
 */
function napTile(size) {
  const canvas = el("canvas", { width: size, height: size });
  const pixels = new ImageData(size, size);
  for (let alpha = 3; alpha < pixels.data.length; alpha += 4)
    pixels.data[alpha] = Math.random() * 26;
  canvas.getContext("2d")?.putImageData(pixels, 0, 0);
  return `url("${canvas.toDataURL()}")`;
}

export class Cloth {
  element = el("div", { class: "cloth" });
  /** Two felts may share a page, and SVG finds a path by its id. */
  #id = `cloth-${++clothsMade}`;

  /**
   * @param {Plan & { width: number, height: number }} plan
   * @param {Rules} rules
   */
  draw({ width, height, cloth, print, dealer, rack, sign }, rules) {
    if (isDrawn(this, width, height, cloth, print, rules)) return;
    const edge = railPath(width / 2, cloth);
    const baize = el("div", { class: "baize" });
    baize.style.setProperty("--nap", NAP);
    baize.style.clipPath = `path("${edge}Z")`;
    const rail = RAIL.map(([name, share, drop]) =>
      svg("path", {
        class: name,
        d: edge,
        "stroke-width": cloth.rail * share,
        transform: `translate(0 ${cloth.rail * drop})`,
      }),
    );
    const limits = limitsInWords(rules);
    setChildren(
      this.element,
      baize,
      svg("svg", { class: "rail", width, height, "aria-hidden": true }, rail),
      svg(
        "svg",
        { class: "print", width, height },
        this.#print(print, width / 2, rules, sign ? "" : limits),
      ),
      emblemElement(dealer.area),
      rack && rackElement(rack),
      sign && limitsSign(sign, limits, rules),
    );
  }

  /**
   * @param {Plan["print"]} print
   * @param {number} middle
   * @param {Rules} rules
   * @param {string} limits where no sign has them
   */
  #print({ y, width, text, full }, middle, rules, limits) {
    const radius = width * 1.15;
    /** Arcs around one centre, above the dealer. @type {(drop: number, reach: number) => string} */
    const arc = (drop, reach) => {
      const r = radius + drop;
      const [across, up] = [r * Math.sin(reach), r * (1 - Math.cos(reach))];
      return `M${middle - across} ${y + drop - up}A${r} ${r} 0 0 0 ${middle + across} ${y + drop - up}`;
    };
    /** @type {(name: string, drop: number, size: number, words: string) => SVGElement[]} */
    const line = (name, drop, size, words) => [
      svg("path", { id: `${this.#id}-${name}`, d: arc(drop, 0.6), fill: "none" }),
      svg(
        "text",
        { class: `print-${name}`, "font-size": size },
        svg("textPath", { href: `#${this.#id}-${name}`, startOffset: "50%" }, words),
      ),
    ];
    const dealer = t(rules.dealer_hits_soft_17 ? "rule.hitsSoft17" : "table.print.standsOn17");
    const terms = [dealer, !rules.peek && t("rule.noPeek"), limits].filter(Boolean).join("  ·  ");
    const [win, stake] = rules.blackjack_pays.split(":");
    const lines = [
      ...line("pays", 0, text, t("table.print.blackjack", { win, stake })),
      ...line("terms", Math.max(15, text * 0.92), Math.max(11, text * 0.6), terms),
    ];
    if (!full || rules.insurance === "none") return lines;
    const drop = text * 2.05;
    const band = { d: arc(drop, 0.36), class: "print-band", "stroke-width": text * 1.05 };
    const borders = [-0.53, 0.53].map((side) =>
      svg("path", { d: arc(drop + side * text, 0.36), class: "print-border" }),
    );
    return [
      ...lines,
      svg("path", band),
      ...borders,
      ...line(
        "insurance",
        drop + text * 0.2,
        Math.max(10, text * 0.56),
        t("table.print.insurance"),
      ),
    ];
  }
}

/**
 * @param {NonNullable<Plan["sign"]>} disc
 * @param {string} limits
 * @param {Rules} rules
 */
function limitsSign({ x, y, size }, limits, rules) {
  const sign = el(
    "p",
    { class: "limits" },
    el("span", null, t("table.print.limits")),
    el("b", null, limits),
    el("span", null, t("rule.decks", { count: rules.decks })),
  );
  sign.style.translate = `calc(${x}px - 50%) calc(${y}px - 50%)`;
  sign.style.minWidth = `${size}px`;
  return sign;
}
