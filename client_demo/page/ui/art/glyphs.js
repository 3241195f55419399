// Suits, ranks and figures as our own outlines, so that no card or chip depends on a font.

import { line, moved } from "./drawing.js";

/** @type {Record<string, string>} Each fits a square of 20 around the origin. */
const SUITS = {
  S: "M0-10C2.2-6 8.8-2.6 8.8 2.2c0 4.7-5.7 5.9-8 2.2C1 7 1.8 8.8 3.4 10h-6.8C-1.8 8.8-1 7-.8 4.4c-2.3 3.7-8 2.5-8-2.2C-8.8-2.6-2.2-6 0-10Z",
  H: "M0 10C-2.2 5.4-9.3 1-9.3-4.3c0-6.2 7.9-7 9.3-1 1.4-6 9.3-5.2 9.3 1C9.3 1 2.2 5.4 0 10Z",
  D: "M0-10.4Q3.4-4.6 8 0 3.4 4.6 0 10.4-3.4 4.6-8 0-3.4-4.6 0-10.4Z",
  C: "M-2.5-1.7a4.5 4.5 0 1 1 5 0A4.5 4.5 0 1 1 .8 3.7C1 6.8 1.8 8.8 3.4 10h-6.8C-1.8 8.8-1 6.8-.8 3.7A4.5 4.5 0 1 1-2.5-1.7Z",
};

/** @type {Record<string, string>} Centre lines in a box 12 wide and 20 high. */
const LETTERS = {
  0: "M6 0C1.5 0 .3 4 .3 10S1.5 20 6 20s5.7-4 5.7-10S10.5 0 6 0Z",
  1: "M2.5 3.5 7 0v20",
  2: "M.6 5C.6-1.6 11.5-1.8 11.5 5.2c0 4.6-7.5 8.8-11 14.8H12",
  3: "M1 0h10L5 7.8c9.5-.6 9 12.3.7 12.3-2.7 0-4.7-1.4-5.5-3.5",
  4: "M9.2 20V0L-.5 14.2H13",
  5: "M11 0H2L1 9c4.5-3.4 11-1.4 11 4.7 0 7.3-9.6 8.3-11.8 3",
  6: "M8.5 0C3.5 3 .2 8.5.2 14a5.9 6.1 0 1 0 11.8 0C12 7 2 6 .3 13",
  7: "M0 0h12C7.8 6 5.3 12 4.5 20",
  8: "M6 9a4.9 4.5 0 1 1 .01 0ZM6 9a5.9 5.5 0 1 0 .01 0Z",
  9: "M3.5 20c5-3 8.3-8.5 8.3-14A5.9 6.1 0 1 0 0 6c0 7 10 8 11.7 1",
  A: "M-1 20 6 0l7 20M1.4 14h9.2",
  T: "M-2.5 2.2.2 0v20M10.2 0C6.6 0 5.8 4 5.8 10s.8 10 4.4 10 4.4-4 4.4-10-.8-10-4.4-10Z",
  J: "M5 0h5.5v14.5c0 7.3-10 7.3-10 .3",
  Q: "M6 0C1 0-.5 4-.5 10S1 20 6 20s6.5-4 6.5-10S11 0 6 0ZM6.8 14l6.5 7.3",
  K: "M.5 0v20M11.5 0 .5 12.5M4.6 8.2 12.5 20",
};

/**
 * @param {string} suit `S`, `H`, `D` or `C`.
 * @param {number} x
 * @param {number} y The centre.
 * @param {number} size
 * @param {string} colour
 */
export function pip(suit, x, y, size, colour) {
  const transform = `translate(${x} ${y})scale(${size / 20})`;
  return `<path d="${SUITS[suit] ?? ""}" fill="${colour}" transform="${transform}"/>`;
}

/**
 * @param {string} text Digits and ranks; `T` draws a ten.
 * @param {number} x
 * @param {number} y The centre.
 * @param {number} height
 * @param {string} colour
 */
export function lettering(text, x, y, height, colour) {
  const advance = 17.5;
  const left = -((text.length - 1) * advance + 12) / 2;
  const letters = [...text].map((letter, place) =>
    moved(`translate(${left + place * advance} -10)`, line(LETTERS[letter] ?? "", colour, 3.7)),
  );
  return moved(`translate(${x} ${y})scale(${height / 20})`, letters.join(""));
}
