/** Where everything stands on a felt of some size. Pure: it knows no DOM. */

/** @import { TableView } from "../../core/protocol.d.ts" */
/** @import { Box, Point } from "./fan.js" */

import { briefStation, landscapePlan, portraitPlan } from "./phone.js";
import { widePlan } from "./wide.js";

/**
 * @typedef {Point & { size: number }} Disc around its centre
 *
 * @typedef {object} Station One seat's room.
 * @property {Box} plate
 * @property {Disc} circle where the bet stands while betting is open
 * @property {Disc | null} stake where it stands in play, if there is room
 * @property {Box} area for the hands
 * @property {Box} [splitArea] for several hands, which then take the stake's room
 * @property {number} card the widest that a card may be
 * @property {number} text
 * @property {boolean} [stacked] another seat stands right above it
 *
 * @typedef {object} Plan In units that the stage scales to pixels.
 * @property {{ top: number, bottom: number, reach: number, rail: number }} cloth
 * @property {{ y: number, width: number, text: number, full: boolean }} print
 * @property {{ area: Box, card: number, text: number }} dealer
 * @property {Disc} shoe
 * @property {Box | null} rack
 * @property {Disc | null} sign
 * @property {Box} closeUp where a seat is shown that someone wants to see larger
 * @property {(Station | null)[]} stations by seat; null is not drawn
 *
 * @typedef {object} Viewpoint
 * @property {number} mine my seat, or -1
 * @property {number | null} enlarged the seat that is shown close up
 * @property {{ seat: number, hand: number } | null} focus the hand that is being played
 *
 * @typedef {Viewpoint & { table: TableView, slots: number[] }} Seating
 * `slots` is by seat: 0 is the middle, and seats act from 3, on the right, to -3.
 */

/** The least room, in units, that each plan is drawn for, and the most that it is scaled up. */
const PLANS = {
  wide: { width: 940, height: 610, most: Infinity, draw: widePlan },
  portrait: { width: 360, height: 445, most: 1.5, draw: portraitPlan },
  landscape: { width: 470, height: 320, most: 1.5, draw: landscapePlan },
};

/**
 * @param {TableView} table
 * @param {Viewpoint} viewpoint
 * @param {number} width
 * @param {number} height in pixels
 */
export function planFelt(table, viewpoint, width, height) {
  const kind =
    width < height * 1.1 ? "portrait" : height < 440 || width < 720 ? "landscape" : "wide";
  const least = PLANS[kind];
  const scale = Math.min(least.most, width / least.width, height / least.height);
  const size = { width: width / scale, height: height / scale };
  const seating = { ...viewpoint, table, slots: slotsOf(table.seats.length, viewpoint.mine) };
  const plan = least.draw(seating, size.width, size.height);
  if (viewpoint.enlarged !== null) {
    plan.stations[viewpoint.enlarged] = { ...briefStation(plan.closeUp, 80), text: 16 };
  }
  return { scale, ...size, ...plan };
}

/**
 * The table is turned so that my seat is in the middle. The order of play is kept.
 * @param {number} count
 * @param {number} mine
 */
function slotsOf(count, mine) {
  return Array.from({ length: count }, (_, seat) => {
    if (mine < 0) {
      const offset = (count - 1) / 2 - seat;
      return Math.sign(offset) * Math.ceil(Math.abs(offset));
    }
    const after = (seat - mine + count) % count;
    return after <= count / 2 ? -after : count - after;
  });
}
