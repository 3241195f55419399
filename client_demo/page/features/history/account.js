/** A round's cards, decisions and payouts. Every sum is the server's: here it is only spelled out. */

/** @import { Event, HandView, Rules, SeatView, TableView } from "../../core/protocol.d.ts" */
/** @import { Retelling } from "../../core/past-rounds.js" */

import { seatName } from "../../core/past-rounds.js";
import { applyEvent } from "../../core/view.js";
import { totalInWords } from "../../core/words.js";
import { dealerTotal, outcomeName, spelledOut } from "../../table/results.js";
import { dollars, signedDollars } from "../../text/money.js";
import { el } from "../../ui/dom.js";
import { cardRun, netFigure } from "./parts.js";
import { openingTable } from "./steps.js";

/**
 * @param {Retelling} round
 * @param {TableView} now
 * @param {string} me
 */
export function account({ record, events }, now, me) {
  const { table, decisions } = playThrough({ record, events }, now);
  const dealer = dealerTotal(table);
  const dealerWords = dealer.blackjack
    ? "Blackjack"
    : `${dealer.total}${dealer.total > 21 ? ", bust" : ""}`;
  const seats = record.seats.map((seat) => {
    const view = /** @type {SeatView} */ (table.seats[seat.seat]);
    const name = el("bdi", null, seatName(record, seat, me));
    const sums = `${dollars(seat.stack)} ${seat.net < 0 ? "−" : "+"} ${dollars(Math.abs(seat.net))}`;
    return el(
      "li",
      { class: `seat-account ${seat.player === me ? "mine" : ""}` },
      el(
        "h3",
        null,
        name,
        " ",
        el("small", null, `Seat ${seat.seat + 1}${seat.bot ? " · bot" : ""}`),
        " ",
        netFigure(seat.net),
      ),
      el(
        "p",
        { class: "decisions" },
        [`Bet ${dollars(seat.bet)}`, ...(decisions.get(seat.seat) ?? [])].flatMap((words) => [
          el("span", null, words),
          " ",
        ]),
      ),
      view.hands.map((hand) => handLine(hand, record.rules)),
      view.insurance_net !== null && insuranceLine(seat.insurance, view.insurance_net),
      el("p", { class: "chips-line" }, `Chips: ${sums} = ${dollars(view.stack)}`),
    );
  });
  return el(
    "div",
    { class: "round-account" },
    el(
      "div",
      { class: "dealer-account" },
      cardRun(record.dealer),
      el("p", null, el("span", null, "Dealer"), " ", el("strong", null, dealerWords)),
    ),
    el("ol", null, seats),
  );
}

/**
 * @param {Retelling} round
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
      event.insurance > 0 && `Insure for ${dollars(event.insurance)}`,
      event.even_money && "Take even money",
      event.surrender && "Surrender early",
    ].filter((words) => words !== false);
  }
  const { total, soft } = hands[event.hand];
  const action = spelledOut(event.action);
  const which = hands.length > 1 ? ` (hand ${event.hand + 1})` : "";
  return [`${action}${event.action === "split" ? "" : ` on ${totalInWords(total, soft)}`}${which}`];
}

/**
 * @param {HandView} hand
 * @param {Rules} rules
 */
function handLine({ cards, total, wager, doubled, outcome, net }, rules) {
  if (!outcome) return null;
  const stake = doubled ? `2 × ${dollars(wager / 2)}` : dollars(wager);
  const terms = {
    blackjack: `${stake} paid ${rules.blackjack_pays}`,
    win: `${stake} paid 1:1`,
    even_money: `${stake} paid 1:1`,
    push: `${stake} returned`,
    lose: `${stake} lost`,
    bust: `${stake} lost`,
    surrender: `Half of ${stake} lost`,
  }[outcome];
  const heading = `${outcomeName(outcome)}${outcome === "blackjack" ? "" : ` · ${total}`}`;
  return payoutLine(cardRun(cards), heading, terms ?? `${stake} bet`, net ?? 0);
}

/**
 * @param {number} stake
 * @param {number} net
 */
function insuranceLine(stake, net) {
  return payoutLine(null, "Insurance", `${dollars(stake)} ${net > 0 ? "paid 2:1" : "lost"}`, net);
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
