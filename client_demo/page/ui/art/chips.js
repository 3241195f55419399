import { el } from "../dom.js";
import { dot, moved, picture } from "./drawing.js";
import { lettering, pip } from "./glyphs.js";

/** @typedef {{cents: number, label: string, clay: string, spots: string, ink: string}} Design */

/** @type {Design} Stands for any sum under a dollar. */
const CHANGE = { cents: 0, label: "", clay: "#d98a9c", spots: "#fff6ea", ink: "#9c3f56" };

/** @type {Design[]} */
const DESIGNS = [
  { cents: 100, label: "1", clay: "#ece6d8", spots: "#2a5db0", ink: "#1f4586" },
  { cents: 500, label: "5", clay: "#c9242f", spots: "#fff6ea", ink: "#a3141f" },
  { cents: 2500, label: "25", clay: "#1c9150", spots: "#fff6ea", ink: "#0e5f31" },
  { cents: 10_000, label: "100", clay: "#24252c", spots: "#f0e6d2", ink: "#1b1c22" },
  { cents: 50_000, label: "500", clay: "#6e3bab", spots: "#fff6ea", ink: "#512686" },
  { cents: 100_000, label: "1K", clay: "#e8b021", spots: "#3a2c14", ink: "#5c4208" },
  { cents: 500_000, label: "5K", clay: "#b8551e", spots: "#fff6ea", ink: "#853a10" },
  { cents: 2_500_000, label: "25K", clay: "#1f8ea8", spots: "#fff6ea", ink: "#0f5b6d" },
  { cents: 10_000_000, label: "100K", clay: "#8c1d4f", spots: "#f0cf7a", ink: "#6d123b" },
];

/** Every chip's worth in cents, lowest first. */
export const DENOMINATIONS = DESIGNS.map((design) => design.cents);

/**
 * @param {number} radius
 * @param {string} colour
 * @param {number} width
 * @param {string} dashes In 48ths of the circle.
 */
function band(radius, colour, width, dashes) {
  return `<circle r="${radius}" fill="none" stroke="${colour}" stroke-width="${width}" pathLength="48" stroke-dasharray="${dashes}" stroke-dashoffset="1.5"/>`;
}

/** @param {Design} design */
function draw({ label, clay, spots, ink }) {
  const sheen = `<linearGradient id="s" x2=".4" y2="1"><stop stop-color="#fff" stop-opacity=".3"/><stop offset=".5" stop-color="#fff" stop-opacity="0"/><stop offset="1" stop-opacity=".2"/></linearGradient>`;
  const disc = dot(0, 0, 49, clay) + band(43, spots, 12, "3 5");
  const height = [0, 30, 25, 18, 13.5][label.length] ?? 0;
  const top =
    disc +
    band(33.5, spots, 1.6, "1 1") +
    dot(0, 0, 30.5, "#0004") +
    dot(0, 0.5, 29.5, "#fdf8ec") +
    (label ? lettering(label, 0, 0.5, height, ink) : pip("D", 0, 0, 28, ink)) +
    dot(0, 0, 49, "url(#s)") +
    band(48.4, "#fff4", 1.2, "48");
  const edge = moved("translate(50 58)", disc + dot(0, 0, 49, "#0006"));
  return picture(100, 108, sheen + edge + moved("translate(50 50)", top));
}

/** By worth in cents. */
export const CHIP_PICTURES = new Map(
  [CHANGE, ...DESIGNS].map((design) => [design.cents, draw(design)]),
);

/**
 * One chip, as wide as the CSS property `--chip-size`. It is decoration: name its sum in text.
 * @param {number} cents
 */
export function chipElement(cents) {
  const worth = DENOMINATIONS.filter((each) => each <= cents).pop() ?? 0;
  const chip = el("span", { class: "chip", "aria-hidden": "true" });
  chip.style.setProperty("background-image", `url("${CHIP_PICTURES.get(worth)}")`);
  return chip;
}

/**
 * The fewest chips that make a sum, highest first.
 * @param {number} cents
 */
export function chipsFor(cents) {
  const chips = [];
  let left = cents;
  for (const worth of [...DENOMINATIONS].reverse()) {
    for (; left >= worth; left -= worth) chips.push(worth);
  }
  return left > 0 ? [...chips, left] : chips;
}
