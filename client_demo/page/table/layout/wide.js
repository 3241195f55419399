/** The whole table, with the seats along its rail: for a desktop, a tablet or a TV. */

/** @import { Look } from "./own-seats.js" */
/** @import { Plan, Seating, Station } from "./plan.js" */

import { boxAround, share } from "./fan.js";
import { isSpread, spreadStations } from "./own-seats.js";
import { railDepth } from "./rail.js";

/** How much of a taken seat's width a free one needs. */
const FREE_SEAT = 0.6;

/**
 * @param {Seating} seating
 * @param {number} width
 * @param {number} height
 * @returns {Plan}
 */
export function widePlan(seating, width, height) {
  const { table, mine } = seating;
  const span = Math.min(width, 1280);
  const depth = Math.min(height, 700);
  const middle = width / 2;
  const top = (height - depth) / 2;
  const cloth = { top, bottom: top + depth - 30, reach: span / 2 - 6, rail: 34 };

  const columns = (mine < 0 ? columnsFromTheRail : columnsAroundMe)(seating, span * 0.92);
  /** @type {Station[]} */
  const stations = columns.map(({ offset, room }, seat) => {
    const across = offset / cloth.reach;
    const x = middle + offset;
    const y = top + (cloth.bottom - top) * railDepth(across) - 24;
    if (seat === mine) return ownStation(x, y, room, depth - 332, table.seats[seat]?.hands.length);
    // The outer seats lean in, away from the curve of the rail.
    const lean = -Math.sign(across) * across ** 4;
    const stake = { x: x + lean * 56, y: y - 38, size: 54 };
    // A TV has the room's name and code in its upper corners.
    const ceiling = mine < 0 ? top + depth * 0.39 : top;
    const reach = Math.min(Math.abs(offset) > 300 ? 279 : 249, y - ceiling);
    const single = Math.min(230, reach);
    return {
      plate: boxAround(x, y, Math.min(150, room - 8), 42),
      circle: table.seats[seat]
        ? { ...stake, y: y - 62, size: 72 }
        : { x: x + lean * 36, y: y - 48, size: 60 },
      stake,
      area: boxAround(x + lean * 22, y - single, room - 16, single - 72),
      splitArea: boxAround(x, y - reach, room - 14, reach - 9),
      card: mine < 0 ? 92 : 70,
      text: 14,
    };
  });

  const foot = cloth.bottom - 24;
  if (isSpread(seating, false)) {
    const tools = table.phase === "betting" ? 46 : 8;
    const box = boxAround(middle, foot - depth + 332, columns[mine].room - 18, depth - 332 - tools);
    const plate = boxAround(middle, foot, 190, 48);
    /** @type {Look} */
    const look = { plate, circle: 120, side: 52, stake: 54, cards: [72, 132], texts: [14, 19] };
    for (const [seat, station] of spreadStations(seating, box, look, null))
      stations[seat] = station;
  }
  const hasBoth = table.rules.side_bets.length > 0 && seating.own.length > 1;
  const apart = hasBoth ? 58 : 0;

  return {
    cloth,
    print: { y: top + 196, width: 540, text: 24, full: true },
    dealer: { area: boxAround(middle, top + 36, 290, 122), card: 86, text: 19 },
    shoe: { x: middle + 245, y: top + 84, size: 112 },
    count: { x: middle + 262, y: top + 152 },
    discards: { x: middle - 246, y: top + 66, size: 74 },
    tools: [
      boxAround(middle - apart, foot - 48, 112, 48),
      boxAround(middle + apart, foot - 48, 112, 48),
    ],
    rack: boxAround(middle, top, 270, 26),
    sign: { x: middle - (table.rules.penetration ? 346 : 290), y: top + 76, size: 112 },
    closeUp: boxAround(middle, top + 190, 520, 250),
    stations,
  };
}

/**
 * Each seat's width, and how far its centre is from the table's.
 * @param {Seating} seating
 * @param {number} span
 */
function columnsFromTheRail({ table }, span) {
  const weights = table.seats.map((seat) => (seat ? 1 : FREE_SEAT));
  return share(weights, span, 230).map(({ start, size }) => ({
    offset: span / 2 - start - size / 2,
    room: size,
  }));
}

/**
 * The same with my seat in the middle, where it gets what free seats spare.
 * @param {Seating} seating
 * @param {number} span
 */
function columnsAroundMe({ table, own, slots }, span) {
  const sides = [-1, 1].map((sign) => {
    const seats = [...slots.keys()]
      .filter((seat) => Math.sign(slots[seat]) === sign)
      .sort((a, b) => sign * (slots[a] - slots[b]));
    const weights = seats.map((seat) => (table.seats[seat] ? 1 : FREE_SEAT));
    return { sign, seats, weights, sum: weights.reduce((a, b) => a + b, 0) };
  });
  const fullest = Math.max(...sides.map(({ sum }) => sum));
  const split = own.some((seat) => (table.seats[seat]?.hands.length ?? 0) > 1);
  const several = own.length > 1;
  const weight = (several ? 3.4 + 0.4 * Number(split) : split ? 3.1 : 2.3) + (3 - fullest) * 1.4;
  const unit = Math.min(220, span / (weight + 2 * fullest));
  const centre = Math.min(several ? 540 : 480, weight * unit);
  const placed = slots.map(() => ({ offset: 0, room: centre }));
  for (const { sign, seats, weights, sum } of sides) {
    share(weights, Math.min((span - centre) / 2, sum * 220)).forEach(({ start, size }, place) => {
      placed[seats[place]] = { offset: sign * (centre / 2 + start + size / 2), room: size };
    });
  }
  return placed;
}

/**
 * @param {number} x
 * @param {number} y the top of the plate
 * @param {number} width
 * @param {number} height above the plate
 * @param {number} [hands]
 * @returns {Station}
 */
function ownStation(x, y, width, height, hands = 0) {
  const needsAllTheRoom = width < hands * 140;
  return {
    plate: boxAround(x, y, 190, 48),
    circle: { x, y: y - 130, size: 128 },
    stake: { x, y: y - 36, size: 60 },
    area: boxAround(x, y - height, width - 20, height - 72),
    splitArea: needsAllTheRoom ? boxAround(x, y - height, width - 20, height - 14) : undefined,
    card: 140,
    text: 19,
  };
}
