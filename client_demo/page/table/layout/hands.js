/** Shares a seat's room among its hands. */

/** @import { HandView } from "../../core/protocol.d.ts" */
/** @import { Box, Fan } from "./fan.js" */

import { boxAround, CARD_RATIO, fitFan, SMALLEST_CARD, share } from "./fan.js";

/**
 * @typedef {object} HandPlace
 * @property {Fan | null} fan null where only the tag fits
 * @property {Box} cards
 * @property {Box} tag the room for the total, wager and result
 */

const SPREAD = 0.62;
const NARROWEST_TAG = 38;
const WIDEST_TAG = 160;
export const TAG_HEIGHT = 1.6;

/**
 * @param {HandView[]} hands
 * @param {number | null} toAct gets more room
 * @param {Box} area the hands stand on its lower edge
 * @param {{ card: number, text: number, emphases?: number[] }} largest
 * @returns {HandPlace[]}
 */
export function arrangeHands(hands, toAct, area, largest) {
  if (!hands.length) return [];
  const text = hands.length > 1 ? Math.max(10, largest.text * 0.8) : largest.text;
  const { card, emphases = [area.width > 200 ? 1.3 : 1] } = largest;
  const grids = [...new Set([hands.length, Math.min(2, hands.length), 1])].flatMap((columns) =>
    emphases.map((emphasis) => grid(hands, toAct, area, columns, { card, text, emphasis })),
  );
  // Among several seats' hands, the one to act has to be found by its size.
  const clear = largest.emphases ? grids.filter((places) => standsOut(places, toAct)) : [];
  return (clear.length ? clear : grids).reduce((a, b) =>
    merit(b, toAct) > merit(a, toAct) ? b : a,
  );
}

/**
 * @param {HandPlace[]} places
 * @param {number | null} toAct
 */
function standsOut(places, toAct) {
  const acting = places[toAct ?? -1]?.fan?.card ?? 0;
  return places.every(
    ({ fan, tag }, index) =>
      tag.width >= NARROWEST_TAG && (index === toAct || (fan?.card ?? 0) * 1.15 < acting),
  );
}

/**
 * @param {HandPlace[]} places
 * @param {number | null} toAct
 */
function merit(places, toAct) {
  const rows = new Set(places.map(({ tag }) => tag.y)).size;
  const narrowestTag = Math.min(...places.map(({ tag }) => tag.width));
  const cards = places.reduce(
    (sum, { fan }, index) => sum + Math.sqrt(fan?.card ?? 0) * (index === toAct ? 3 : 1),
    0,
  );
  return narrowestTag < NARROWEST_TAG ? narrowestTag - NARROWEST_TAG : cards * 0.92 ** rows;
}

/**
 * @param {HandView[]} hands
 * @param {number | null} toAct
 * @param {Box} area
 * @param {number} columns
 * @param {{ card: number, text: number, emphasis: number }} largest
 * @returns {HandPlace[]}
 */
function grid(hands, toAct, area, columns, largest) {
  const rows = Math.ceil(hands.length / columns);
  const gap = hands.length > 1 ? Math.min(12, area.width / 30) : 0;
  const tagHeight = Math.min(largest.text * TAG_HEIGHT, area.height / rows - 1);
  const below = tagHeight + Math.min(6, largest.text / 4);
  // Split hands look best at about one size, whatever their lengths.
  const cap = hands.length > 1 ? Math.max(28, (area.width / columns) * 0.5) : Infinity;
  const weights = hands.map(({ cards, doubled }, index) => {
    const length = 1 + 0.16 * Math.max(0, cards.length - 2) + (doubled ? 0.25 : 0);
    return index === toAct ? length * largest.emphasis : length;
  });
  /** @type {HandPlace[]} */
  const places = [];
  // Where not every hand has room for its cards, only the one being played shows them.
  const cramped = area.height / rows - below - gap / 2 < SMALLEST_CARD * CARD_RATIO && rows > 1;
  let floor = area.y + area.height;
  for (let first = (rows - 1) * columns; first >= 0; first -= columns) {
    const above = first / columns;
    let room = (floor - area.y) / (above + 1) - below - (above ? gap / 2 : 0);
    if (cramped) {
      const acting = toAct !== null && Math.floor(toAct / columns) === above;
      room = acting ? floor - area.y - below - above * (tagHeight + 1) - gap : 0;
    }
    const cells = share(weights.slice(first, first + columns), area.width, largest.card * 1.7);
    const row = cells.map(({ start, size }, column) => {
      const { cards, doubled } = hands[first + column];
      const width = (hands.length > 1 ? size : area.width) - gap;
      const height = Math.min(room, 2 * CARD_RATIO * largest.card);
      const card = first + column === toAct ? largest.card : Math.min(largest.card, cap);
      const fitted = fitFan(cards.length, doubled, { width, height }, { card, spread: SPREAD });
      const fan = fitted.card < SMALLEST_CARD ? null : fitted;
      const centre = area.x + start + size / 2;
      const [across, down] = [fan?.width ?? 0, fan?.height ?? 0];
      return {
        fan,
        cards: boxAround(centre, floor - below - down, across, down),
        tag: boxAround(centre, floor - tagHeight, Math.min(width + gap - 2, WIDEST_TAG), tagHeight),
      };
    });
    places.unshift(...row);
    const tallest = Math.max(...row.map(({ cards }) => cards.height));
    floor -= tallest ? tallest + below + gap : tagHeight + 1;
  }
  return places;
}
