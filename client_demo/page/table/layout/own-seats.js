/** My seats side by side over one plate, in their order of play: from the right to the left. */

/** @import { Box } from "./fan.js" */
/** @import { Disc, Seating, Station } from "./plan.js" */

import { wagerNote } from "../notes.js";
import { boxAround, CARD_RATIO, share } from "./fan.js";

/**
 * @typedef {object} Look
 * @property {Box} plate
 * @property {number} circle the largest betting circle
 * @property {number} side a side bet's circle
 * @property {number} stake the circle under a hand in play; 0 where there is no room for one
 * @property {[resting: number, acting: number]} cards their greatest widths
 * @property {[resting: number, acting: number]} texts
 */

export const CAPTION_LINE = 17;
/** Under a circle, for the label of its sum. */
const SUM_ROOM = 9;
/** Over the cards, so that their ring is clear of the notes of the seats above. */
const RING_ROOM = 6;
const SMALLEST_CIRCLE = 48;
const SPARE_SEAT = 58;

/**
 * Whether my place needs more than the one circle or hand of a plain table.
 * @param {Seating} seating
 * @param {boolean} withSpare it also holds the circle that adds a seat
 */
export function isSpread({ table, own, seated, spare }, withSpare) {
  if (own.length > 1) return true;
  const hasMore = table.rules.side_bets.length > 0 || (withSpare && spare !== null);
  return seated && table.phase === "betting" && hasMore;
}

/**
 * @param {Seating} seating
 * @param {Box} box above the plate
 * @param {Look} look
 * @param {number | null} spare a free seat to show beside them
 * @returns {[seat: number, Station][]}
 */
export function spreadStations(seating, box, look, spare) {
  const seats = [...seating.own].reverse();
  if (seating.table.phase !== "betting") return inPlay(seating, seats, box, look);
  // A single seat stays in the middle, so both of its sides give way to the spare one.
  const margin = spare === null ? 0 : SPARE_SEAT;
  const room = {
    ...box,
    x: box.x + margin,
    width: box.width - margin * (seats.length > 1 ? 1 : 2),
  };
  const stations = forBetting(seating, seats, room, look);
  if (spare === null) return stations;
  const [, beside] = stations[0];
  const circle = { x: box.x + margin / 2, y: beside.circle.y, size: margin - 4 };
  return [...stations, [spare, { ...beside, circle, caption: undefined }]];
}

/**
 * @param {Seating} seating
 * @param {number[]} seats
 * @param {Box} box
 * @param {Look} look
 * @returns {[number, Station][]}
 */
function forBetting({ table, backed, own }, seats, box, look) {
  const shared = own.length > 1;
  const caption = shared && own.some((seat) => backed.includes(seat)) ? CAPTION_LINE : 0;
  const height = box.height - caption - SUM_ROOM;
  const columns = share(
    seats.map(() => 1),
    box.width,
    look.circle + 2 * look.side + 10,
  );
  const side = table.rules.side_bets.length ? look.side : 0;
  const fit = fitCircles(columns[0].size, height, look.circle, side);
  const y = box.y + height - (height - fit.height) * 0.4 - fit.size / 2;
  return columns.map(({ start, size: width }, place) => {
    const x = box.x + start + width / 2;
    /** @type {Station} */
    const station = {
      plate: look.plate,
      circle: { x, y, size: fit.size },
      sides: [-1, 1].map((sign) => ({ x: x + sign * fit.across, y: y - fit.up, size: side })),
      stake: null,
      area: boxAround(x, y + fit.size / 2 - fit.height - 3, width - 7, fit.height + SUM_ROOM + 6),
      caption: shared ? boxAround(x, y + fit.size / 2 + SUM_ROOM + 2, width, caption) : undefined,
      card: look.cards[0],
      text: look.texts[0],
    };
    return [seats[place], station];
  });
}

/**
 * The largest circle that has room, with a side bet's circle on each of its shoulders.
 * @param {number} width
 * @param {number} height
 * @param {number} largest
 * @param {number} side 0 where there are none
 */
function fitCircles(width, height, largest, side) {
  for (let size = Math.min(largest, width - 18); ; size -= 2) {
    const apart = (size + side) / 2 + 4;
    const across = Math.min((width - side) / 2 - 7, apart * 0.86);
    const up = Math.sqrt(apart ** 2 - across ** 2);
    // A side bet's sum stands over its circle.
    const needed = side ? size / 2 + up + side / 2 + SUM_ROOM : size;
    if (needed <= height || size <= SMALLEST_CIRCLE) {
      return { size, across: Math.max(across, side / 2), up, height: needed };
    }
  }
}

/**
 * The seat that has the decision gets most of the width, and the largest cards.
 * @param {Seating} seating
 * @param {number[]} seats
 * @param {Box} box
 * @param {Look} look
 * @returns {[number, Station][]}
 */
function inPlay({ table, centre, backed }, seats, box, look) {
  const handsAt = (/** @type {number} */ index) => table.seats[index]?.hands.length ?? 0;
  const isOver = table.phase === "settled";
  const weights = seats.map((index) => {
    const hands = handsAt(index);
    if (!hands) return 0.6;
    if (index === centre && !isOver) return 1.7 + 0.65 * hands;
    return hands > 1 ? 1 + (isOver ? 0.3 * hands : 0.25) : 1;
  });
  const linesAt = (/** @type {number} */ index) => {
    const seat = table.seats[index];
    return Number(Boolean(seat && wagerNote(seat, "wide"))) + Number(backed.includes(index));
  };
  // The wide seat has its caption on one line. The others stand level, over the longest of theirs.
  const actingLines = Math.min(1, linesAt(centre));
  const restingLines = Math.max(
    ...seats.filter((index) => isOver || index !== centre).map(linesAt),
  );
  const below = actingLines * CAPTION_LINE + look.stake + look.texts[1] * 2;
  const acting = Math.min(look.cards[1], (box.height - below) / CARD_RATIO);
  const resting = Math.min(look.cards[0], acting * (handsAt(centre) > 1 ? 0.6 : 0.7));
  return share(weights, box.width, look.cards[1] * 1.5).map(({ start, size: width }, place) => {
    const index = seats[place];
    const x = box.x + start + width / 2;
    const acts = index === centre && !isOver;
    const lines = acts ? actingLines : restingLines;
    const foot = box.y + box.height - lines * CAPTION_LINE;
    const size = Math.min(look.stake || 40, width - 8);
    /** @type {Disc} */
    const circle = { x, y: foot - size / 2 - 2, size };
    const whole = boxAround(
      x,
      box.y + RING_ROOM,
      width - (acts ? 22 : 6),
      foot - box.y - RING_ROOM - 2,
    );
    /** @type {Station} */
    const station = {
      plate: look.plate,
      circle,
      stake: look.stake ? circle : null,
      area: look.stake ? { ...whole, height: whole.height - look.stake - 6 } : whole,
      splitArea: whole,
      caption: boxAround(x, foot, width - 2, lines * CAPTION_LINE),
      card: acts || isOver ? look.cards[1] : resting,
      text: look.texts[acts ? 1 : 0],
      emphases: acts ? [2.2, 1.8, 1.5, 1.2] : undefined,
    };
    return [index, station];
  });
}
