/** What happened while the link was down, from the table before and the table after. */

/** @import { SeatView, TableView } from "../../core/protocol.d.ts" */

import { seatOf } from "../../core/view.js";
import { counted } from "../../core/words.js";
import { dollars, signedDollars } from "../../text/money.js";

/**
 * @param {TableView} before
 * @param {TableView} after
 * @param {string} me
 * @returns {string | null} null where nothing that matters changed
 */
export function meanwhile(before, after, me) {
  const [was, is] = [seatOf(before, me), seatOf(after, me)];
  const rounds = roundsEnded(after) - roundsEnded(before);
  const change = was && is ? worth(is, after) - worth(was, before) : 0;
  const lostTurn =
    was && before.turn && before.seats[before.turn.seat] === was && !isMyTurn(after, me);
  const happened = [
    rounds > 0 && `${counted(rounds, "round")} ended`,
    rounds <= 0 && lostTurn && "your turn ended",
    rounds <= 0 &&
      before.phase === "betting" &&
      after.phase !== "betting" &&
      "the cards were dealt",
    is &&
      change !== 0 &&
      `your chips went to ${dollars(worth(is, after))} (${signedDollars(change)})`,
    was && is && !was.sitting_out && is.sitting_out && "you were sat out",
    was && !is && "your seat was freed, with no chips lost",
    !was && is && "you got a seat",
    before.host !== after.host && (after.host === me ? "you became the host" : "the host changed"),
    JSON.stringify(before.rules) !== JSON.stringify(after.rules) && "the rules changed",
    !before.paused && after.paused && "the game was paused",
  ].filter((clause) => typeof clause === "string");
  return happened.length ? `Meanwhile, ${new Intl.ListFormat("en").format(happened)}.` : null;
}

/** @param {TableView} table */
function roundsEnded(table) {
  return table.round - (table.phase === "settled" ? 0 : 1);
}

/**
 * @param {TableView} table
 * @param {string} me
 */
function isMyTurn({ turn, seats }, me) {
  return turn !== null && seats[turn.seat]?.player.id === me;
}

/**
 * The stack, with what the seat has on the felt.
 * @param {SeatView} seat
 * @param {TableView} table
 */
function worth(seat, table) {
  if (table.phase === "betting") return seat.stack + seat.bet;
  const inPlay = seat.hands.filter((hand) => hand.outcome === null);
  return inPlay.reduce((sum, hand) => sum + hand.wager, seat.stack + seat.insurance);
}
