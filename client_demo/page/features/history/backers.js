/** The bets behind in a past round. There may be a thousand, so most are only summed. */

/** @import { TableView } from "../../core/protocol.d.ts" */
/** @import { PlayedRound, PlayedSeat } from "../../core/past-rounds.js" */

import { namesAmong } from "../../core/words.js";
import { sumOf } from "../../table/bets.js";
import { t, withElements } from "../../text/text.js";
import { el } from "../../ui/dom.js";
import { netFigure } from "../figures.js";
import { backersOf, partOf } from "./records.js";

const MOST_NAMED = 4;

/**
 * @param {PlayedSeat} seat
 * @param {string} me
 */
export function backerLines(seat, me) {
  const backers = backersOf(seat);
  if (!backers.length) return null;
  const mine = backers.filter(({ player }) => player === me);
  const others = backers.filter(({ player }) => player !== me);
  const named = others.length <= MOST_NAMED ? others : [];
  const nameOf = namesAmong(named.map(({ player, name }) => ({ id: player, name })));
  const crowd = { count: others.length, amount: sumOf(others.map(({ bet }) => bet)) };
  return el(
    "ul",
    { class: "backer-lines", "aria-label": t("history.behind") },
    mine.map(({ bet, net }) => line([t("history.behind.you", { amount: bet })], net, "mine")),
    named.map(({ player, name, bet, net }) => {
      const who = el("bdi", null, nameOf({ id: player, name }));
      return line(withElements("history.behind.other", { name: who, amount: bet }), net);
    }),
    others.length > named.length &&
      line(
        [t(mine.length ? "history.behind.others" : "history.behind.crowd", crowd)],
        sumOf(others.map(({ net }) => net)),
      ),
  );
}

/**
 * For the felt of a replay, which follows the seat that I backed as it did then.
 * @param {PlayedRound} record
 * @param {string} me
 */
export function notesOnBackers(record, me) {
  const backers = record.seats.flatMap((played) => {
    const bets = backersOf(played).map(({ bet }) => bet);
    return bets.length ? { seat: played.seat, count: bets.length, total: sumOf(bets) } : [];
  });
  const part = partOf(record, me);
  return (/** @type {TableView} */ { phase }) => {
    if (!part?.backer) return { backers };
    const { bet: amount, stack } = part.backer;
    const net = phase === "settled" ? part.net : null;
    const backing = { seat: part.seats[0].seat, amount, net, stack: stack + (net ?? -amount) };
    return { backers, backing };
  };
}

/**
 * @param {(string | Node)[]} words
 * @param {number} net
 * @param {string} [kind]
 */
function line(words, net, kind) {
  return el("li", { class: kind }, el("span", null, words), " ", netFigure(net));
}
