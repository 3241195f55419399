/** What the table asks, and what a screen reader is told of the play. */

/** @import { Event, SeatView, TableView, TurnView } from "../core/protocol.d.ts" */

import { awaitedSeats } from "../core/view.js";
import { cardName, displayName, isolated, totalInWords } from "../core/words.js";
import { dollars, signedDollars } from "../text/money.js";
import { dealerTotal, headline, netOf, outcomeName, pointsOf, wholeResult } from "./results.js";

const NAMES = new Intl.ListFormat("en-GB");

/**
 * `Your turn: soft 17 against a 6`
 * @param {TableView} table
 * @param {TurnView} turn
 */
export function turnPrompt(table, turn) {
  const hands = table.seats[turn.seat]?.hands ?? [];
  const { total, soft } = hands[turn.hand];
  const upcard = pointsOf(table.dealer.cards[0] ?? "");
  const against = upcard === 1 ? "an ace" : upcard === 8 ? "an 8" : `a ${upcard}`;
  const which = hands.length > 1 ? `, hand ${turn.hand + 1} of ${hands.length}` : "";
  return `Your turn${which}: ${totalInWords(total, soft)} against ${against}`;
}

/**
 * Names the others that the table waits for. Empty if there are none.
 * @param {TableView} table
 * @param {string} viewer
 */
export function waitingFor(table, viewer) {
  const others = awaitedSeats(table).filter(({ player }) => player.id !== viewer);
  if (!others.length) return "";
  const names = NAMES.format(others.map(({ player }) => isolated(displayName(table, player))));
  if (table.phase === "betting") return `Waiting for ${names} to bet.`;
  return table.turn ? `Waiting for ${names}.` : `Waiting for ${names} to answer.`;
}

/**
 * `Push, insurance lost: −$5.`
 * @param {SeatView} seat
 */
export function resultLine(seat) {
  const words = seat.hands.length > 1 ? wholeResult(seat) : headline(seat);
  return `${words}: ${signedDollars(netOf(seat))}.`;
}

/**
 * Whole sentences on one line.
 * @param {(string | false | null | undefined)[]} all
 */
export function sentences(...all) {
  return all.filter(Boolean).join(" ");
}

/**
 * One line for an event, or null. Of other seats only the decisions and results are told.
 * @param {Event} event
 * @param {TableView} table after it
 * @param {string} viewer
 */
export function narrate(event, table, viewer) {
  const seat = "seat" in event && event.seat !== null ? table.seats[event.seat] : null;
  const isMine = seat?.player.id === viewer;
  const who = isMine ? "You" : seat ? displayName(table, seat.player) : "";
  switch (event.type) {
    case "betting_opened":
      return `Round ${event.round}. Bets are open.`;
    case "bet_placed":
      return isMine ? `Your bet is ${dollars(event.amount)}.` : null;
    case "chips_added":
      return isMine ? `Your stack is now ${dollars(event.stack)}.` : null;
    case "card_dealt": {
      if (!event.card) return null;
      const count = (seat ? seat.hands[event.hand] : table.dealer).cards.length;
      const total = count > 1 ? `, ${totalInWords(event.total, event.soft)}` : "";
      if (!seat) return `Dealer ${count > 1 ? "draws" : "shows"} ${cardName(event.card)}${total}.`;
      return isMine ? `You get ${cardName(event.card)}${total}.` : null;
    }
    case "action_taken": {
      const { total, soft } = seat?.hands[event.hand] ?? { total: 0, soft: false };
      return `${who}: ${event.action} on ${totalInWords(total, soft)}${event.auto ? ", out of time" : ""}.`;
    }
    case "hole_revealed": {
      const total = dealerTotal(table).blackjack
        ? "blackjack"
        : totalInWords(event.total, event.soft);
      return `Dealer turns ${cardName(event.card)}, ${total}.`;
    }
    case "insurance_settled":
      return isMine ? `Insurance: ${signedDollars(event.net)}.` : null;
    case "hand_settled":
      return `${who}: ${outcomeName(event.outcome)}, ${signedDollars(event.net)}.`;
    case "round_ended": {
      const own = table.seats.find((each) => each?.player.id === viewer && each.hands.length);
      return own ? sentences(resultLine(own), `You have ${dollars(own.stack)}.`) : null;
    }
    case "deadline_changed":
      return event.paused ? "Play is paused." : null;
    default:
      return null;
  }
}
