/** The few words that stand with a seat on the felt. */

/** @import { SeatView, TableView } from "../core/protocol.d.ts" */

import { sideResultName } from "../core/words.js";
import { t } from "../text/text.js";
import { sumOf } from "./bets.js";
import { sideWins } from "./results.js";

/** @typedef {{ text: string, won?: boolean }} Note */

/**
 * What is to be said of the seat's wagers beside its hands.
 * @param {SeatView} seat
 * @param {"wide" | "narrow"} width
 * @returns {Note | null}
 */
export function wagerNote(seat, width) {
  const { insurance: amount, insurance_net } = seat;
  if (amount) return { text: t(`table.plate.insured.${width}`, { amount }) };
  if (insurance_net) return { text: t(`table.plate.insurance.${width}`, { net: insurance_net }) };
  const wins = sideWins(seat);
  if (!wins.length) return null;
  const params = { result: sideResultName(wins[0].result), net: sumOf(wins.map(({ net }) => net)) };
  const wide = wins.length > 1 ? "table.plate.sideWins" : "table.plate.sideWin";
  return { text: t(width === "wide" ? wide : "table.plate.sideWin.narrow", params), won: true };
}

/**
 * What is to be said on a plate.
 * @param {TableView} table
 * @param {SeatView} seat
 * @param {{ away: boolean, width: "wide" | "narrow", shared: boolean }} state `shared`: the plate
 * is for several seats, and each has a note of its own
 * @returns {Note | null}
 */
export function plateNote(table, seat, { away, width, shared }) {
  if (seat.leaving) return { text: t("table.plate.leaving") };
  if (away) return { text: t("table.plate.away") };
  const wagers = !shared && wagerNote(seat, width);
  if (wagers) return wagers;
  if (seat.sitting_out) {
    if (table.tournament) return { text: t("tournament.felt.away") };
    return { text: t(seat.bet ? "table.plate.lastRound" : "table.plate.sittingOut") };
  }
  if (table.phase === "betting" && seat.ready) return { text: t("table.plate.ready") };
  const bettor = table.seats[table.tournament?.bettor ?? -1];
  if (table.phase === "betting" && bettor === seat) return { text: t("tournament.felt.toBet") };
  if (table.rotation?.player !== seat.player.id) return null;
  const count = table.rotation.rounds;
  return {
    text: count ? t(`table.plate.givesWay.${width}`, { count }) : t("table.plate.givesWay"),
  };
}
