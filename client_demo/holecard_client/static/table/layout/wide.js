/** The whole table, with the seats along its rail: for a desktop, a tablet or a TV. */

/** @import { Plan, Seating, Station } from "./plan.js" */

import { boxAround } from "./fan.js";
import { railDepth } from "./rail.js";

/**
 * @param {Seating} seating
 * @param {number} width
 * @param {number} height
 * @returns {Plan}
 */
export function widePlan({ mine, slots }, width, height) {
  const span = Math.min(width, 1280);
  const depth = Math.min(height, 700);
  const middle = width / 2;
  const top = (height - depth) / 2;
  const cloth = { top, bottom: top + depth - 30, reach: span / 2 - 6, rail: 34 };
  const spare = depth - 610;
  const sides = Math.max(1, ...slots.map(Math.abs));
  const own = mine < 0 ? Math.min(230, (span * 0.92) / (2 * sides + 1)) : span * 0.25;
  const other = Math.min(210, (span * 0.92 - own) / (2 * sides));

  /** @type {(slot: number, seat: number) => Station} */
  const station = (slot, seat) => {
    const x = middle + (slot && Math.sign(slot) * (own / 2 + (Math.abs(slot) - 0.5) * other));
    const y = top + (cloth.bottom - top) * railDepth((x - middle) / cloth.reach) - 24;
    if (seat === mine) {
      return {
        plate: boxAround(x, y, 190, 48),
        circle: { x, y: y - 130, size: 128 },
        stake: { x, y: y - 36, size: 60 },
        area: boxAround(x, y - 278 - spare, own - 12, 206 + spare),
        splitArea: boxAround(x, y - 278 - spare, own - 20, 264 + spare),
        card: 140,
        text: 19,
      };
    }
    const room = slot ? other : own;
    // The outer seats lean in, away from the curve of the rail.
    const lean = -Math.sign(slot) * ((x - middle) / cloth.reach) ** 4;
    const circle = { x: x + lean * 56, y: y - 38, size: 54 };
    const tall = Math.abs(x - middle) > 300 ? 270 : 240;
    return {
      plate: boxAround(x, y, Math.min(150, room - 8), 42),
      circle: { ...circle, y: y - 62, size: 72 },
      stake: circle,
      area: boxAround(x + lean * 22, y - 230, room - 16, 158),
      splitArea: boxAround(x, y - tall - 9, room - 14, tall),
      card: mine < 0 ? 84 : 72,
      text: 14,
    };
  };

  return {
    cloth,
    print: { y: top + 196, width: 540, text: 24, full: true },
    dealer: { area: boxAround(middle, top + 36, 310, 122), card: 86, text: 19 },
    shoe: { x: middle + 245, y: top + 84, size: 112 },
    rack: boxAround(middle, top, 270, 26),
    sign: { x: middle - 268, y: top + 76, size: 112 },
    closeUp: boxAround(middle, top + 190, 520, 250),
    stations: slots.map(station),
  };
}
