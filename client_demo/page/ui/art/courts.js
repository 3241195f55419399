// The jack, queen and king: the upper half of each figure, on a card 100 wide and 140 high.

import { dot, fill, line, moved } from "./drawing.js";
import { pip } from "./glyphs.js";

/** @typedef {{robe: string, trim: string, hair: string, skin: string}} Livery */

const INK = "#231f2b";
const GOLD = "#e3b044";
const IVORY = "#fffaf0";
const STEEL = "#cdd6dd";

/** @type {Record<string, Livery>} */
const LIVERIES = {
  S: { robe: "#223a6b", trim: "#b92534", hair: "#3a3340", skin: "#f3d3b3" },
  H: { robe: "#b92534", trim: "#223a6b", hair: "#d9962e", skin: "#f9dfc6" },
  D: { robe: "#d2512a", trim: "#1d5f6b", hair: "#7a3b1e", skin: "#eec39a" },
  C: { robe: "#1c5f47", trim: "#a02a45", hair: "#2e2629", skin: "#cf9a6e" },
};

/** The right side of a figure and its mirror image. @param {string} side */
const mirrored = (side) => side + moved("scale(-1 1)", side);

/** @param {string} shapes */
const outlined = (shapes) =>
  `<g stroke="${INK}" stroke-width=".6" stroke-linejoin="round">${shapes}</g>`;

/** @param {Livery} livery */
function robe({ robe, trim }) {
  const cloth =
    fill("M0 49h8c11 2 22 5 26 21H0Z", robe) +
    fill("M0 49h9l7 21H0Z", trim) +
    fill("M8 48.5l5 1.5 8 20h-6Z", GOLD);
  const studs = [0, 1, 2, 3].map((n) => dot(11.7 + n * 1.8, 53 + n * 4.7, 0.9, INK)).join("");
  const braid = line("M19 55q5 5 7 14M24 57q4 4 6 12", GOLD, 0.8);
  return mirrored(outlined(cloth) + studs + braid);
}

/** @param {Livery} livery */
function face({ skin }) {
  const head =
    fill("M-4 42h8v8l-4 4-4-4Z", skin) + fill("M-9 25h18v10c0 6-4.5 11-9 11s-9-5-9-11Z", skin);
  const eye =
    fill("M2 33q2.4-2.2 4.8 0-2.4 1.6-4.8 0Z", IVORY) +
    dot(4.3, 32.8, 1.05, INK) +
    line("M2 33q2.4-2.2 4.8 0M2 30q2.6-1.6 5.2-.1", INK, 0.65);
  return outlined(head) + mirrored(eye) + line("M-.5 33l-1 5q1.5 1 3 0", INK, 0.55);
}

/** @param {Livery} livery */
function king(livery) {
  const grey = "#e9e4da";
  const hair = mirrored(outlined(fill("M0 24h10c4 6 2 12 5 18 1 5-4 7-8 5H0Z", grey)));
  const beard = fill("M-9 35c1 4 3 5 5 5h8c2 0 4-1 5-5 2 10-3 18-9 23-6-5-11-13-9-23Z", grey);
  const moustache = mirrored(fill("M0 39.5c3-1.5 5 2 8 .5-1 4-6 3.5-8 1.2Z", IVORY));
  const crown =
    fill("M-10 23c-1-12 21-12 20 0Z", livery.robe) +
    fill("M-10.5 24-14 13l7.5 5.5L0 11l6.5 7.5L14 13l-3.5 11Z", GOLD) +
    fill("M-11 23h22v4h-22Z", GOLD) +
    mirrored(dot(14, 12.5, 1.5, IVORY)) +
    dot(0, 10.8, 1.7, IVORY);
  const sword =
    fill("M27 46V17l2.3-6 2.3 6v29Z", STEEL) +
    fill("M28 48h2.6v11H28ZM23.5 45.5h11.6v3H23.5Z", GOLD) +
    dot(29.3, 54, 3.2, livery.skin);
  return (
    hair +
    robe(livery) +
    face(livery) +
    outlined(beard + moustache + crown + sword) +
    line("M-2 44h4", "#a8323a", 1) +
    line("M0 47v7M-3.5 46l1 5M3.5 46l-1 5M29.3 16v28", "#8d8a8c", 0.5) +
    [-6.5, 0, 6.5].map((x) => dot(x, 25, 1.2, livery.trim)).join("")
  );
}

/** @param {Livery} livery */
function queen(livery) {
  const veil = mirrored(fill("M0 20h8c9 6 7 20 13 33H0Z", livery.trim));
  const hair = mirrored(fill("M0 21h7c8 5 4 14 7 21 2 5-2 10-7 8H0Z", livery.hair));
  const bodice = fill("M-8 49q8-3 16 0c0 12-16 12-16 0Z", livery.skin);
  const fringe = mirrored(fill("M0 22h7c3 3 3.5 8 2.5 13C8 29 3 29 0 25.5Z", livery.hair));
  const tiara =
    fill("M-9 24-12 15l4.5 3 1.5-5 3.3 4L0 11l2.7 6L6 13l1.5 5 4.5-3-3 9q-9-3-18 0Z", GOLD) +
    mirrored(dot(12, 14.5, 1.1, IVORY) + dot(6, 12.6, 1.1, IVORY) + dot(9.5, 39.5, 1.2, GOLD));
  const petals = [0, 72, 144, 216, 288]
    .map((turn) => moved(`rotate(${turn} 28 32)`, dot(28, 28.5, 2.9, livery.robe)))
    .join("");
  const leaves = fill("M28 46c0-4 2-6 6-7 0 4-2 6-6 7ZM28 50c-4-1-6-3-6-7 4 1 6 3 6 7Z", "#3f8a58");
  const pearls = mirrored(dot(4.6, 50, 0.9, IVORY) + dot(2.8, 52, 0.9, IVORY));
  return (
    outlined(veil + hair) +
    robe(livery) +
    outlined(bodice) +
    face(livery) +
    line("M28 35v24", "#2c6b44", 1.2) +
    outlined(
      fringe + tiara + petals + leaves + dot(28, 32, 2, GOLD) + dot(28, 57, 2.9, livery.skin),
    ) +
    fill("M-2.7 41.3q1.5-1.5 2.7-.6 1.2-.9 2.7.6-2.7 3-5.4 0Z", "#b92534") +
    mirrored(dot(5.6, 37.8, 1.7, "#e0606044")) +
    pearls +
    dot(0, 53.3, 1.4, livery.robe) +
    dot(0, 19.5, 1.4, livery.robe)
  );
}

/** @param {Livery} livery */
function jack(livery) {
  const hair = mirrored(fill("M0 24h10c3 5 1 10 3.5 14 1.5 5-4 7-7.5 5H0Z", livery.hair));
  const collar = mirrored(fill("M0 52l4.5-6 7.5 3.5-5 7Z", IVORY));
  const feather = fill("M3 20C5 12 13 8 22 11c-2 1-2 2-1 3-3 0-3 1-3 3-3-1-4 0-5 2Z", IVORY);
  const cap =
    fill("M-10 25c-9-4-5-11 5-11 9 0 20 3 16 11Z", livery.robe) +
    feather +
    fill("M-11 24q11-3 22-1v4q-11-2-22 1.5Z", GOLD) +
    dot(5, 21.5, 2.2, livery.trim);
  const halberd =
    fill("M28.2 22h1.8v44h-1.8Z", "#9a6632") +
    fill(
      "M29.1 10l2.2 8-1.3 5h-1.8l-1.3-5ZM28.2 26l-5-3.5q-3.5 6.5 0 13l5-4ZM30 26.5l5 2.3-5 2.2Z",
      STEEL,
    ) +
    dot(29, 55, 3.1, livery.skin);
  return (
    outlined(hair) +
    robe(livery) +
    face(livery) +
    outlined(collar + cap + halberd) +
    line("M-2.4 41.3q2.4 1.5 4.8 0", "#8e2f33", 0.8) +
    line("M7 18q5-5 12-6", "#8d8a8c", 0.5)
  );
}

/** @type {Record<string, (livery: Livery) => string>} */
const FIGURES = { J: jack, Q: queen, K: king };

/**
 * The framed, double-headed picture of a court card, or null for another rank.
 * @param {string} rank
 * @param {string} suit
 */
export function court(rank, suit) {
  const figure = FIGURES[rank];
  const livery = LIVERIES[suit];
  if (!figure || !livery) return null;
  const frame =
    "M32 6h59q3 0 3 3v73q0 3-3 3H74q-3 0-3 3v43q0 3-3 3H9q-3 0-3-3V58q0-3 3-3h17q3 0 3-3V9q0-3 3-3Z";
  const half = moved("translate(55 0)", figure(livery));
  const belt = fill("M12 70l4-3.5h68l4 3.5-4 3.5H16Z", GOLD) + dot(50, 70, 8, IVORY);
  const gems = [22, 29, 36, 64, 71, 78].map((x) => pip("D", x, 70, 4.5, livery.trim)).join("");
  return (
    fill(frame, "#f6ead0") +
    line(frame, "#c39a45", 0.8) +
    half +
    moved("rotate(180 50 70)", half) +
    outlined(belt) +
    gems +
    pip(suit, 50, 70, 10.5, "HD".includes(suit) ? "#c4182b" : INK)
  );
}
