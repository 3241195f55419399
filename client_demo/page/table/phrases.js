/** What the bar says of my turn, of who is awaited, and of my result. */

/** @import { SeatView, SideBet, SideBetResult, TableView, TurnView } from "../core/protocol.d.ts" */

import { awaitedSeats } from "../core/view.js";
import { displayName, sideBetName, sideResultName, totalInWords } from "../core/words.js";
import { listed, t } from "../text/text.js";
import { headline, netOf, pointsOf, wholeResult } from "./results.js";

/**
 * `Your turn: soft 17 against a 6`
 * @param {TableView} table
 * @param {TurnView} turn
 */
export function turnPrompt(table, turn) {
  const hands = table.seats[turn.seat]?.hands ?? [];
  const { total, soft } = hands[turn.hand];
  const points = pointsOf(table.dealer.cards[0] ?? "");
  const upcard = points === 1 ? "ace" : points === 8 ? "eight" : "number";
  return t(hands.length > 1 ? "table.turn.split" : "table.turn", {
    hand: turn.hand + 1,
    hands: hands.length,
    total: totalInWords(total, soft),
    upcard: t(`card.upcard.${upcard}`, { points }),
  });
}

/**
 * Names the others that the table waits for. Empty if there are none.
 * @param {TableView} table
 * @param {string} viewer
 */
export function waitingFor(table, viewer) {
  const others = awaitedSeats(table).filter(({ player }) => player.id !== viewer);
  if (!others.length) return "";
  const names = listed(others.map(({ player }) => displayName(table, player)));
  const awaited = table.phase === "betting" ? "bet" : table.turns.length ? "turn" : "answer";
  return t(`table.waiting.${awaited}`, { names });
}

/**
 * `Push, insurance lost: −$5.`
 * @param {SeatView} seat
 */
export function resultLine(seat) {
  const result = seat.hands.length > 1 ? wholeResult(seat) : headline(seat);
  return t("outcome.withNet", { result, net: netOf(seat) });
}

/**
 * `Perfect Pairs wins: Coloured pair, +$60.` or `21+3 loses: −$5.`
 * @param {SideBet} kind
 * @param {SideBetResult} settled
 */
export function sideBetLine(kind, { result, net }) {
  const bet = sideBetName(kind);
  return result
    ? t("sideBet.won", { bet, result: sideResultName(result), net })
    : t("sideBet.lost", { bet, net });
}

/**
 * Whole sentences on one line.
 * @param {(string | false | null | undefined)[]} all
 */
export function sentences(...all) {
  return all.filter(Boolean).join(" ");
}

export { sideBetName, sideResultName };
