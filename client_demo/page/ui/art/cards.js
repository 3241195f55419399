import { cardName } from "../../core/words.js";
import { el, isDrawn } from "../dom.js";
import { court } from "./courts.js";
import { dot, figure, fill, line, moved, picture } from "./drawing.js";
import { lettering, pip } from "./glyphs.js";

const RED = "#c4182b";
const BLACK = "#191a22";

/** @type {Record<string, {sides: number[], middle: number[]}>} The heights of each rank's pips. */
const PIPS = {
  2: { sides: [], middle: [30, 110] },
  3: { sides: [], middle: [30, 70, 110] },
  4: { sides: [30, 110], middle: [] },
  5: { sides: [30, 110], middle: [70] },
  6: { sides: [30, 70, 110], middle: [] },
  7: { sides: [30, 70, 110], middle: [50] },
  8: { sides: [30, 70, 110], middle: [50, 90] },
  9: { sides: [24, 54, 86, 116], middle: [70] },
  T: { sides: [24, 54, 86, 116], middle: [39, 101] },
};

/** @param {string} shapes */
const upsideDown = (shapes) => moved("rotate(180 50 70)", shapes);

/** @param {string} suit */
const inkOf = (suit) => ("HD".includes(suit) ? RED : BLACK);

/** @param {string} suit */
function ace(suit) {
  const rays = Array.from({ length: 24 }, (_, n) =>
    moved(`rotate(${n * 15} 50 70)`, line(n % 2 ? "M50 42v-2" : "M50 42v-4", "#c39a45", 0.8)),
  );
  const wreath = `<circle cx="50" cy="70" r="26" fill="none" stroke="#c39a45" stroke-width=".8"/>`;
  return rays.join("") + wreath + pip(suit, 50, suit === "H" ? 71.5 : 69.5, 37, inkOf(suit));
}

/**
 * @param {string} rank
 * @param {string} suit
 */
function pips(rank, suit) {
  const layout = PIPS[rank];
  if (!layout) return ace(suit);
  const size = layout.sides.length > 3 ? 17.5 : layout.sides.length ? 19 : 25;
  /** @type {(x: number, y: number) => string} */
  const at = (x, y) =>
    y > 70
      ? upsideDown(pip(suit, x, 140 - y, size, inkOf(suit)))
      : pip(suit, x, y, size, inkOf(suit));
  const sides = layout.sides.map((y) => at(38, y) + at(62, y));
  return [...sides, ...layout.middle.map((y) => at(50, y))].join("");
}

/**
 * @param {string} rank
 * @param {string} suit
 */
function fullFace(rank, suit) {
  const index = lettering(rank, 15.5, 19, 20, inkOf(suit)) + pip(suit, 15.5, 43, 17, inkOf(suit));
  return figure(100, 140, (court(rank, suit) ?? pips(rank, suit)) + index + upsideDown(index));
}

/**
 * Pips blur on a small card, so it gets an index twice the size and one pip.
 * @param {string} rank
 * @param {string} suit
 */
function smallFace(rank, suit) {
  const ink = inkOf(suit);
  const crown = fill("M54 126 50 94l12 12 9-18 9 18 12-12-4 32Z", "#d9a437");
  const emblem = "JQK".includes(rank) ? crown : pip(suit, 70, 110, 42, ink);
  return figure(100, 140, lettering(rank, 27, 31, 39, ink) + pip(suit, 27, 76, 34, ink) + emblem);
}

function back() {
  const gold = "#e2bd6b";
  const lattice = `<pattern id="p" width="10" height="14" patternUnits="userSpaceOnUse">${line("M5 0l5 7-5 7-5-7Z", "#e2bd6b66", 0.6)}${dot(5, 7, 0.9, "#e2bd6b99")}</pattern>`;
  const panel = "M9 5h82q4 0 4 4v122q0 4-4 4H9q-4 0-4-4V9q0-4 4-4Z";
  const field = "M16 10h68q0 6 6 6v108q-6 0-6 6H16q0-6-6-6V16q6 0 6-6Z";
  const lozenge = "M50 36Q60 58 76 70 60 82 50 104 40 82 24 70 40 58 50 36Z";
  const keyhole = dot(50, 65, 5.5, gold) + fill("M48 67h4l3 14H45Z", gold);
  return picture(
    100,
    140,
    lattice +
      fill(panel, "#7d1626") +
      fill(field, "url(#p)") +
      line(field, gold, 1) +
      fill(lozenge, "#570d19") +
      line(lozenge, gold, 1.4) +
      keyhole,
  );
}

const BACK = `url("${back()}")`;

const FACES = { full: fullFace, small: smallFace };

/** @typedef {keyof typeof FACES} Face */

/**
 * A card, as wide as the CSS property `--card-width`.
 * @param {string | null} card Null lies face down.
 * @param {Face[]} [faces] Of two, the style sheet shows the one that suits the width.
 */
export function cardElement(card, faces) {
  const reverse = el("span", { class: "card-back" });
  reverse.style.setProperty("background-image", BACK);
  const face = el("span", { class: "card-face" });
  const element = el("span", { class: "card", role: "img" }, reverse, face);
  setCard(element, card, faces);
  return element;
}

/**
 * Turns an element from `cardElement` into another card.
 * @param {HTMLElement} element
 * @param {string | null} card
 * @param {Face[]} [faces]
 */
export function setCard(element, card, faces = ["full", "small"]) {
  if (isDrawn(element, card, faces)) return;
  element.dataset.card = card ?? "back";
  element.setAttribute("aria-label", cardName(card));
  if (!card) return;
  const drawn = faces.map((face) => FACES[face](card.charAt(0), card.charAt(1)));
  element.querySelector(".card-face")?.replaceChildren(...drawn);
}
