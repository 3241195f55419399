/** A round's cards, decisions and payouts. Every sum is the server's: here it is only spelled out. */

/** @import { Event, HandView, Rules, SeatView, TableView } from "../../core/protocol.d.ts" */
/** @import { RoundWithEvents } from "../../core/past-rounds.js" */

import { seatName } from "../../core/past-rounds.js";
import { applyEvent } from "../../core/view.js";
import { totalInWords } from "../../core/words.js";
import { dealerTotal, outcomeName } from "../../table/results.js";
import { dollars, signedDollars } from "../../text/money.js";
import { t } from "../../text/text.js";
import { el } from "../../ui/dom.js";
import { cardRun, netFigure } from "./parts.js";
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
  const seats = record.seats.map((seat) => {
    const view = /** @type {SeatView} */ (table.seats[seat.seat]);
    const name = el("bdi", null, seatName(record, seat, me));
    const chips = { before: seat.stack, change: Math.abs(seat.net), after: view.stack };
    const place = t(seat.bot ? "history.seat.bot" : "history.seat", { seat: seat.seat + 1 });
    return el(
      "li",
      { class: `seat-breakdown ${seat.player === me ? "mine" : ""}` },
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
      el(
        "p",
        { class: "chips-line" },
        t(seat.net < 0 ? "history.chips.down" : "history.chips.up", chips),
      ),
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
