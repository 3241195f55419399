/** What happened while the link was down, from the table before and the table after. */

/** @import { SeatView, TableView } from "../../core/protocol.d.ts" */

import { atStake, seatsHeld } from "../../core/seats.js";
import { seatOf, turnOf } from "../../core/view.js";
import { sentences } from "../../table/phrases.js";
import { t } from "../../text/text.js";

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
  const lostTurn = turnOf(before, me) && !turnOf(after, me);
  const wasDealt = before.phase === "betting" && after.phase !== "betting";
  const news = sentences(
    rounds > 0 && t("log.missed.rounds", { count: rounds }),
    rounds <= 0 && lostTurn && t("log.missed.turn"),
    rounds <= 0 && wasDealt && t("log.missed.deal"),
    is && change !== 0 && t("log.missed.chips", { chips: worth(is, after), change }),
    was && is && !was.sitting_out && is.sitting_out && t("log.missed.satOut"),
    was && !is && t(after.tournament ? "tournament.felt.out" : "log.missed.seatFreed"),
    is && seatsHeld(after, me).length < seatsHeld(before, me).length && t("log.missed.extraSeat"),
    !was && is && t("log.missed.seated"),
    before.host !== after.host && t(after.host === me ? "log.missed.hosting" : "log.missed.host"),
    JSON.stringify(before.rules) !== JSON.stringify(after.rules) && t("log.missed.rules"),
    !before.paused && after.paused && t("log.missed.pause"),
  );
  return news ? t("log.missed", { news }) : null;
}

/** @param {TableView} table */
function roundsEnded(table) {
  return table.round - (table.phase === "settled" ? 0 : 1);
}

/**
 * The stack, with what its player has on the felt.
 * @param {SeatView} seat
 * @param {TableView} table
 */
function worth({ player, stack }, table) {
  return seatsHeld(table, player.id).reduce((sum, seat) => sum + atStake(table, seat), stack);
}
