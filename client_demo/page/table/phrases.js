/** What the bar says of my turn, of who is awaited, and of my result. */

/** @import { Played } from "./results.js" */
/** @import { SideBet, SideBetResult, TableView, TurnView } from "../core/protocol.d.ts" */

import { awaitedSeats, seatOf, seatsOf } from "../core/view.js";
import { displayName, sideBetName, sideResultName, totalInWords } from "../core/words.js";
import { listed } from "../text/formats.js";
import { t } from "../text/text.js";
import { headline, netOf, pointsOf, toneOf, wholeResult } from "./results.js";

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
  const several = hasSeveralSeats(table, turn.seat);
  const whole = several ? "table.turn.seat" : "table.turn";
  const split = several ? "table.turn.seat.split" : "table.turn.split";
  return t(hands.length > 1 ? split : whole, {
    seat: turn.seat + 1,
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
  const names = listed([...new Set(others.map(({ player }) => displayName(table, player)))]);
  const awaited = table.phase === "betting" ? "bet" : table.turns.length ? "turn" : "answer";
  return t(`table.waiting.${awaited}`, { names });
}

/**
 * `Push, insurance lost: −$5.`
 * @param {Played} seat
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
 * `Your bet behind wins: +$10. You have $1,010.`
 * @param {{ net: number, stack: number }} result
 */
export function backedLine({ net, stack }) {
  return sentences(
    t(`behind.result.${toneOf(net)}`, { net }),
    t("table.youHave", { amount: stack }),
  );
}

/**
 * Says which seat a line is about, where its player has several.
 * @param {TableView} table
 * @param {number} seat
 * @param {string} line
 */
export function atSeat(table, seat, line) {
  return hasSeveralSeats(table, seat) ? t("table.atSeat", { seat: seat + 1, line }) : line;
}

/**
 * Who gives way to the queue next, and when. Null if nobody is to.
 * @param {TableView} table
 * @param {string} viewer
 */
export function rotationLine(table, viewer) {
  const player = seatOf(table, table.rotation?.player)?.player;
  if (!table.rotation || !player) return null;
  const params = { name: displayName(table, player), count: table.rotation.rounds };
  const when = params.count ? "later" : "now";
  return t(`rotation.${when}.${player.id === viewer ? "you" : "other"}`, params);
}

/**
 * @param {TableView} table
 * @param {number} seat
 */
function hasSeveralSeats(table, seat) {
  return seatsOf(table, table.seats[seat]?.player.id).length > 1;
}

/**
 * Whole sentences on one line.
 * @param {(string | false | null | undefined)[]} all
 */
export function sentences(...all) {
  return all.filter(Boolean).join(" ");
}
