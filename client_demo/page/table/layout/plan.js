/** Where everything stands on a felt of some size. Pure: it knows no DOM. */

/** @import { TableView } from "../../core/protocol.d.ts" */
/** @import { Box, Point } from "./fan.js" */

import { briefStation, landscapePlan, portraitPlan } from "./phone.js";
import { widePlan } from "./wide.js";

/**
 * @typedef {Point & { size: number }} Disc around its centre
 *
 * @typedef {object} Station One seat's room.
 * @property {Box} plate my seats share one
 * @property {Disc} circle where the bet stands while betting is open
 * @property {Disc[]} [sides] for the side bets meanwhile, where they are mine to press
 * @property {Disc | null} stake where it stands in play, if there is room
 * @property {Box} area for the hands
 * @property {Box} [splitArea] for several hands, which then take the stake's room
 * @property {Box} [caption] for what a shared plate cannot say of one seat
 * @property {number[]} [emphases] how much more room the hand to act may get than the others
 * @property {number} card the widest that a card may be
 * @property {number} text
 * @property {boolean} [stacked] another seat stands right above it
 *
 * @typedef {object} Plan In units that the stage scales to pixels.
 * @property {{ top: number, bottom: number, reach: number, rail: number }} cloth
 * @property {{ y: number, width: number, text: number, full: boolean }} print
 * @property {{ area: Box, card: number, text: number }} dealer
 * @property {Disc} shoe
 * @property {Point} count where the shoe says how many cards it holds
 * @property {Disc} discards
 * @property {[Box, Box]} tools for the buttons beside my circles
 * @property {Box | null} rack
 * @property {Disc | null} sign
 * @property {Box} closeUp where a seat is shown that someone wants to see larger
 * @property {(Station | null)[]} stations by seat; null is not drawn
 *
 * @typedef {object} Viewpoint
 * @property {number[]} own the seats in the middle: mine, or the one that I bet behind
 * @property {boolean} seated they are mine
 * @property {number} centre the one of them that is large, or -1
 * @property {number | null} spare a free seat that I may add to mine
 * @property {number[]} backed the seats that have bets behind them
 * @property {number | null} enlarged the seat that is shown close up
 * @property {{ seat: number, hand: number }[]} focus the hands that are being played
 *
 * @typedef {Viewpoint & { table: TableView, mine: number, slots: number[] }} Seating
 * `mine` is the first of `own`, or -1. `slots` is by seat: 0 is the middle, and seats act from 3, on the right, to -3.
 */

/** How much a plate grows, for the line about its backers. */
export const BACKERS_LINE = 0.38;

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
  const slots = slotsOf(table.seats.length, viewpoint.own);
  const seating = { ...viewpoint, table, mine: viewpoint.own[0] ?? -1, slots };
  const plan = least.draw(seating, size.width, size.height);
  if (viewpoint.enlarged !== null) {
    plan.stations[viewpoint.enlarged] = { ...briefStation(plan.closeUp, 80), text: 16 };
  }
  for (const seat of viewpoint.backed) {
    const station = plan.stations[seat];
    if (station && !station.caption) plan.stations[seat] = withBackers(station);
  }
  return { scale, ...size, ...plan };
}

/**
 * The plate grows upwards, and what stands over it makes room.
 * @param {Station} station
 * @returns {Station}
 */
function withBackers(station) {
  const { plate, circle, sides, stake, area, splitArea } = station;
  const line = plate.height * BACKERS_LINE;
  /** @type {<Place extends Point>(place: Place) => Place} */
  const raised = (place) => ({ ...place, y: place.y - line });
  /** @type {(box: Box) => Box} */
  const shortened = (box) => ({ ...box, height: box.height - line });
  const isCramped = circle.y - circle.size / 2 - line < area.y;
  const shrunk = { ...circle, y: circle.y - line / 2, size: circle.size - line };
  return {
    ...station,
    plate: { ...raised(plate), height: plate.height + line },
    circle: sides ? circle : isCramped ? shrunk : raised(circle),
    stake: stake && stake.y < plate.y ? raised(stake) : stake,
    area: shortened(area),
    splitArea: splitArea && shortened(splitArea),
  };
}

/**
 * The table is turned so that my seats are in the middle. The others keep their order of play.
 * @param {number} count
 * @param {number[]} own
 */
function slotsOf(count, own) {
  const all = [...Array(count).keys()];
  const ring = all.filter((seat) => own.indexOf(seat) < 1);
  return all.map((seat) => {
    if (!own.length) {
      const offset = (count - 1) / 2 - seat;
      return Math.sign(offset) * Math.ceil(Math.abs(offset));
    }
    if (own.includes(seat)) return 0;
    const after = (ring.indexOf(seat) - ring.indexOf(own[0]) + ring.length) % ring.length;
    return after <= ring.length / 2 ? -after : ring.length - after;
  });
}
