/** A phone's felt: the dealer, the others in brief, and most of the room for my hand. */

/** @import { Box } from "./fan.js" */
/** @import { Look } from "./own-seats.js" */
/** @import { Plan, Seating, Station } from "./plan.js" */

import { isAtOnce } from "../../core/view.js";
import { boxAround, CARD_RATIO, centreOf, share } from "./fan.js";
import { isSpread, spreadStations } from "./own-seats.js";

/**
 * @param {Seating} seating
 * @param {number} width
 * @param {number} height
 * @returns {Plan}
 */
export function portraitPlan(seating, width, height) {
  const { table, mine } = seating;
  const middle = width / 2;
  const others = seatsIn(seating, () => true);
  const spare = Math.min(260, height - 445 + (mine >= 0 && !others.length ? 110 : 0));
  const card = 57 + spare * 0.085;
  const full = spare > 90;
  const head = full ? 10 : 6;
  const dealer = boxAround(middle, head + spare * 0.05, 196, card * CARD_RATIO);
  const print = { y: dealer.y + dealer.height + 24 + spare * 0.03, width: 330, text: 16, full };
  const [underPrint, underClock] = full ? [50, 56] : [24, 37];
  // A neighbour's clock stands over their cards, and needs room of its own under the print.
  const top = print.y + (mine >= 0 && others.length ? underClock : underPrint);
  /** @type {(Station | null)[]} */
  let stations = table.seats.map(() => null);
  if (mine < 0) {
    stations = horseshoe(
      seating,
      { x: 4, y: top - 8, width: width - 8, height: height - top },
      1 / 3,
    );
  } else {
    const strip = others.length ? 104 + spare * 0.22 : 0;
    // There is width for one seat's split hands side by side. More of them stand one over another.
    const alone = others.filter((seat) => handsAt(table, seat) > 1).length === 1;
    const weights = others.map((seat) => weightOf(seating, seat, 1, alone ? 1.8 : 1.25));
    const cells = share(weights, width - 6, 112);
    cells.forEach(({ start, size }, place) => {
      const lift = 14 * ((start + size / 2 - middle) / middle) ** 2;
      const box = { x: 3 + start, y: top - lift, width: size, height: strip };
      stations[others[place]] = briefStation(box, 46, table.rules.side_bets.length ? 40 : 54);
    });
    const y = top + strip + 14 + spare * 0.03;
    placeOwn(stations, seating, boxAround(middle, y, width - 20, height - y - 4));
  }
  return {
    cloth: { top: 0, bottom: height - 16, reach: width * 0.68, rail: 24 },
    print,
    dealer: { area: dealer, card, text: 15 },
    shoe: { x: width - 32, y: head + 32, size: 68 },
    count: { x: width - 36, y: 12 },
    discards: { x: 20, y: 26, size: 40 },
    tools: toolsBeside(middle, height - 4, width - 20),
    closeUp: boxAround(middle, print.y - 6, width - 36, 230),
    rack: null,
    sign: null,
    stations,
  };
}

/**
 * @param {Seating} seating
 * @param {number} width
 * @param {number} height
 * @returns {Plan}
 */
export function landscapePlan(seating, width, height) {
  const middle = width / 2;
  // Several seats of mine leave fewer for the sides.
  const side = seating.own.length > 1 ? Math.min(0.16, 110 / width) : Math.min(0.24, 150 / width);
  const inner = width * (1 - 2 * side) - 12;
  const spare = Math.min(100, height - 320);
  const card = 52 + spare * 0.15;
  const y = 26 + card * CARD_RATIO;
  const stations = horseshoe(seating, { x: 3, y: 3, width: width - 6, height: height - 13 }, side);
  const box = boxAround(middle, y + 33, inner - 8, height - y - 36);
  const centre = seating.slots.indexOf(0);
  if (seating.mine >= 0) placeOwn(stations, seating, box);
  else if (centre >= 0) stations[centre] = briefStation(box, 72);
  return {
    cloth: { top: 0, bottom: height - 14, reach: width * 0.62, rail: 22 },
    print: { y, width: Math.min(300, inner + 10), text: 13, full: false },
    dealer: { area: boxAround(middle, 7, inner - 104, card * CARD_RATIO), card, text: 14 },
    shoe: { x: middle + inner / 2 - 18, y: 24, size: 46 },
    count: { x: middle + inner / 2 - (seating.own.length > 1 ? 36 : 18), y: 56 },
    discards: { x: middle - inner / 2 + 12, y: 18, size: 28 },
    tools: toolsBeside(middle, height - 5.5, inner),
    closeUp: boxAround(middle, y, 330, 210),
    rack: null,
    sign: null,
    stations,
  };
}

/**
 * @param {(Station | null)[]} stations is given mine
 * @param {Seating} seating
 * @param {Box} box
 */
function placeOwn(stations, seating, box) {
  if (!isSpread(seating, true)) {
    stations[seating.mine] = ownStation(box);
    return;
  }
  const tall = box.height > 236;
  const [width, height] = [plateWidthIn(box.width), tall ? 40 : 35];
  const plate = boxAround(centreOf(box).x, box.y + box.height - height, width, height);
  const room = Math.min(box.height - height - 3, 250);
  const above = { ...box, y: box.y + (box.height - height - 3 - room) * 0.6, height: room };
  /** @type {Look} */
  const look = { plate, circle: 116, side: 48, stake: 0, cards: [56, 120], texts: [12, 17] };
  for (const [seat, station] of spreadStations(seating, above, look, seating.spare)) {
    stations[seat] = station;
  }
}

/** @param {number} width of my part of the felt */
function plateWidthIn(width) {
  return Math.min(130, width * 0.4);
}

/**
 * At each end of the row that my plate stands in.
 * @param {number} middle
 * @param {number} floor
 * @param {number} width
 * @returns {[Box, Box]}
 */
function toolsBeside(middle, floor, width) {
  const size = Math.min(104, (width - plateWidthIn(width)) / 2 - 4);
  const offset = plateWidthIn(width) / 2 + 4 + size / 2;
  return [
    boxAround(middle - offset, floor - 44, size, 49),
    boxAround(middle + offset, floor - 44, size, 49),
  ];
}

/**
 * Seats down both sides, and one at the foot.
 * @param {Seating} seating
 * @param {Box} box
 * @param {number} side the share of the width that each side takes
 */
function horseshoe(seating, box, side) {
  const width = box.width * side;
  /** @type {(Station | null)[]} */
  const stations = seating.slots.map((slot) => {
    const height = Math.min(190, box.height / 2);
    const foot = boxAround(box.x + box.width / 2, box.y + box.height - height, width, height);
    return slot ? null : briefStation(foot, 60);
  });
  for (const sign of [-1, 1]) {
    const seats = seatsIn(seating, (slot) => Math.sign(slot) === sign);
    if (sign > 0) seats.reverse();
    const x = sign < 0 ? box.x : box.x + box.width - width;
    // Two hands stand side by side here, and take no height from the neighbours' cards.
    const weights = seats.map((seat) => weightOf(seating, seat, 2, 1.25));
    share(weights, box.height, 170).forEach(({ start, size }, place) => {
      const cell = { x, y: box.y + start + 9, width, height: size - 9 };
      stations[seats[place]] = {
        ...briefStation(cell, seating.mine < 0 ? 60 : 46),
        stacked: place > 0,
      };
    });
  }
  return stations;
}

/**
 * The other seats from left to right. Someone who has a seat is not shown the free ones.
 * @param {Seating} seating
 * @param {(slot: number) => boolean} chosen
 */
function seatsIn({ table, own, mine, slots }, chosen) {
  return [...slots.keys()]
    .filter((seat) => !own.includes(seat) && chosen(slots[seat]) && (mine < 0 || table.seats[seat]))
    .sort((a, b) => slots[a] - slots[b]);
}

/**
 * A seat with more hands than fit gets more room, and most while it acts.
 * @param {Seating} seating
 * @param {number} seat
 * @param {number} fitting how many hands a weight of 1 holds
 * @param {number} resting the weight of such a seat while it does not act
 */
function weightOf({ table, focus }, seat, fitting, resting) {
  if (handsAt(table, seat) <= fitting) return 1;
  // Where all act at once, there is no width to give to each.
  return !isAtOnce(table) && focus.some((each) => each.seat === seat) ? 2.4 : resting;
}

/**
 * @param {Seating["table"]} table
 * @param {number} seat
 */
function handsAt(table, seat) {
  return table.seats[seat]?.hands.length ?? 0;
}

/**
 * @param {Box} box
 * @param {number} card
 * @param {number} [circle] the largest that it may be
 * @returns {Station}
 */
export function briefStation(box, card, circle = 54) {
  const { x } = centreOf(box);
  const plate = boxAround(x, box.y + box.height - 31, Math.min(104, box.width - 3), 31);
  const size = Math.min(circle, box.width - 12, box.height - 46);
  return {
    plate,
    circle: { x, y: plate.y - size / 2 - 11, size },
    stake: null,
    area: boxAround(x, box.y, box.width - 4, box.height - 34),
    card,
    text: box.width > 90 ? 12 : 11,
  };
}

/**
 * @param {Box} box
 * @returns {Station}
 */
function ownStation(box) {
  const { x } = centreOf(box);
  const floor = box.y + box.height;
  const plate = boxAround(x, floor - 40, 140, 40);
  const room = box.height - 54;
  const height = Math.min(room, 220);
  const area = boxAround(x, box.y + (room - height) * 0.6, box.width, height);
  const station = {
    plate,
    circle: { ...centreOf(area), size: Math.min(124, room - 22) },
    stake: { x: x + 96, y: floor - 22, size: 42 },
    area,
    card: 132,
    text: 17,
  };
  if (box.height > 236 || box.width < 330) return station;
  // Height is short: the plate and the chips step aside, and the hand's tag stands between them.
  return {
    ...station,
    plate: { x: box.x - 6, y: floor - 34, width: 94, height: 35 },
    circle: { x, y: box.y + box.height / 2 - 12, size: 124 },
    stake: { x: box.x + box.width - 40, y: floor - 20, size: 44 },
    area: boxAround(x, box.y + 8, box.width - 20, box.height - 22),
    splitArea: { ...area, height: area.height + 6 },
  };
}
