/** A round's cards, decisions and payouts. Every sum is the server's: here it is only spelled out. */

/** @import { Event, HandView, Rules, SeatView, SideBet, TableView } from "../../core/protocol.d.ts" */
/** @import { PlayedRound, PlayedSeat, RoundWithEvents } from "../../core/past-rounds.js" */

import { seatName } from "../../core/past-rounds.js";
import { applyEvent } from "../../core/view.js";
import { sideBetName, sideResultName, totalInWords } from "../../core/words.js";
import { dealerTotal, outcomeName } from "../../table/results.js";
import { dollars, signedDollars } from "../../text/money.js";
import { t } from "../../text/text.js";
import { el } from "../../ui/dom.js";
import { netFigure } from "../figures.js";
import { backerLines } from "./backers.js";
import { cardRun } from "./card-run.js";
import { partOf } from "./records.js";
import { openingTable } from "./steps.js";

const PAYOUTS = /** @type {const} */ ({
  blackjack: "paid",
  win: "paid",
  even_money: "paid",
  push: "returned",
  lose: "lost",
  bust: "lost",
  surrender: "halfLost",
});

/**
 * @param {RoundWithEvents} round
 * @param {TableView} now
 * @param {string} me
 */
export function breakdown({ record, events }, now, me) {
  const { table, decisions } = playThrough({ record, events }, now);
  const { total, blackjack } = dealerTotal(table);
  const dealerResult = blackjack
    ? outcomeName("blackjack")
    : total > 21
      ? t("history.dealer.bust", { total })
      : total;
  const mine = partOf(record, me)?.seats ?? [];
  const seats = record.seats.map((seat) => {
    const view = /** @type {SeatView} */ (table.seats[seat.seat]);
    const name = el("bdi", null, seatName(record, seat, me));
    const place = t(seat.bot ? "history.seat.bot" : "history.seat", { seat: seat.seat + 1 });
    return el(
      "li",
      { class: `seat-breakdown ${mine.includes(seat) ? "mine" : ""}` },
      el("h3", null, name, " ", el("small", null, place), " ", netFigure(seat.net)),
      el(
        "p",
        { class: "decisions" },
        [t("history.bet", { amount: seat.bet }), ...(decisions.get(seat.seat) ?? [])].flatMap(
          (words) => [el("span", null, words), " "],
        ),
      ),
      view.hands.map((hand) => handLine(hand, record.rules)),
      view.insurance_net !== null && insuranceLine(seat.insurance, view.insurance_net),
      sideBetLines(view),
      chipsLine(record, seat, view.stack),
      backerLines(seat, me),
    );
  });
  return el(
    "div",
    { class: "round-breakdown" },
    el(
      "div",
      { class: "dealer-breakdown" },
      cardRun(record.dealer),
      el("p", null, el("span", null, t("history.dealer")), " ", el("strong", null, dealerResult)),
    ),
    el("ol", null, seats),
  );
}

/**
 * @param {RoundWithEvents} round
 * @param {TableView} now
 */
function playThrough({ record, events }, now) {
  /** @type {Map<number, string[]>} */
  const decisions = new Map();
  let table = openingTable(record, now);
  for (const event of events) {
    if (event.type === "action_taken" || event.type === "offer_answered") {
      const hands = table.seats[event.seat]?.hands ?? [];
      decisions.set(event.seat, [...(decisions.get(event.seat) ?? []), ...decided(event, hands)]);
    }
    table = applyEvent(table, event);
  }
  return { table, decisions };
}

/**
 * @param {Extract<Event, { type: "action_taken" | "offer_answered" }>} event
 * @param {HandView[]} hands before it
 */
function decided(event, hands) {
  if (event.type === "offer_answered") {
    return [
      event.insurance > 0 && t("history.insured", { amount: event.insurance }),
      event.even_money && t("history.evenMoney"),
      event.surrender && t("history.earlySurrender"),
    ].filter((words) => words !== false);
  }
  const { total, soft } = hands[event.hand];
  const decision = t(`history.action.${event.action}`, { total: totalInWords(total, soft) });
  return [hands.length > 1 ? t("history.ofHand", { decision, hand: event.hand + 1 }) : decision];
}

/**
 * @param {HandView} hand
 * @param {Rules} rules
 */
function handLine({ cards, total, wager, doubled, outcome, net }, rules) {
  if (!outcome) return null;
  const stake = doubled ? `2 × ${dollars(wager / 2)}` : dollars(wager);
  const odds = outcome === "blackjack" ? rules.blackjack_pays : "1:1";
  const terms = t(`history.payout.${PAYOUTS[outcome] ?? "other"}`, { stake, odds });
  const heading = `${outcomeName(outcome)}${outcome === "blackjack" ? "" : ` · ${total}`}`;
  return payoutLine(cardRun(cards), heading, terms, net ?? 0);
}

/**
 * @param {number} stake
 * @param {number} net
 */
function insuranceLine(stake, net) {
  const terms = t(`history.payout.${net > 0 ? "paid" : "lost"}`, {
    stake: dollars(stake),
    odds: "2:1",
  });
  return payoutLine(null, t("history.insurance"), terms, net);
}

/** @param {SeatView} seat */
function sideBetLines({ side_bets, side_results }) {
  return Object.entries(side_results).map(([name, { result, net }]) => {
    const kind = /** @type {SideBet} */ (name);
    const stake = side_bets[kind] ?? 0;
    const terms = t(`history.payout.${result ? "paid" : "lost"}`, {
      stake: dollars(stake),
      odds: `${net / stake}:1`,
    });
    const heading = [sideBetName(kind), ...(result ? [sideResultName(result)] : [])];
    return payoutLine(null, heading.join(" · "), terms, net);
  });
}

/**
 * A player's seats share one stack, so its sum stands under the last of them.
 * @param {PlayedRound} record
 * @param {PlayedSeat} seat
 * @param {number} after
 */
function chipsLine(record, seat, after) {
  const part = partOf(record, seat.player);
  if (part?.seats.at(-1) !== seat) return null;
  const { net, seats } = part;
  const chips = { before: seat.stack, change: Math.abs(net), after, count: seats.length };
  const words = t(net < 0 ? "history.chips.down" : "history.chips.up", chips);
  return el("p", { class: "chips-line" }, words);
}

/**
 * @param {Element | null} cards
 * @param {string} heading
 * @param {string} terms
 * @param {number} net
 */
function payoutLine(cards, heading, terms, net) {
  return el(
    "div",
    { class: "payout" },
    cards,
    el(
      "p",
      null,
      el("strong", null, heading),
      " ",
      el("span", null, `${terms} =\u00a0${signedDollars(net)}`),
    ),
  );
}
