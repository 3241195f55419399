/** The bets behind one seat of a past round. There may be a thousand, so most are only summed. */

/** @import { PlayedSeat } from "../../core/past-rounds.js" */

import { namesAmong } from "../../core/words.js";
import { t, withElements } from "../../text/text.js";
import { el } from "../../ui/dom.js";
import { netFigure } from "./parts.js";
import { backersOf, sumOf } from "./records.js";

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
  const crowd = { count: others.length, amount: sumOf(others, ({ bet }) => bet) };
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
        sumOf(others, ({ net }) => net),
      ),
  );
}

/**
 * @param {(string | Node)[]} words
 * @param {number} net
 * @param {string} [kind]
 */
function line(words, net, kind) {
  return el("li", { class: kind }, el("span", null, words), " ", netFigure(net));
}
