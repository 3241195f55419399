/** How I have done at this table. */

/** @import { Session } from "../core/session.js" */
/** @import { PlayedSeat } from "./rounds.js" */

import { el } from "../core/dom.js";
import { emptyState } from "../core/notice.js";
import { pointsOf } from "../table/results.js";
import { chipChart } from "./chip-chart.js";
import { netFigure } from "./parts.js";
import { everyRound } from "./rounds.js";

/**
 * @param {Session} session
 * @param {Element} shownIn
 */
export async function myResults(session, shownIn) {
  /** @type {(PlayedSeat & { round: number })[]} */
  const played = [];
  for await (const { round, seats } of everyRound(session, shownIn)) {
    const mine = seats.find(({ player }) => player === session.me.id);
    if (mine) played.push({ ...mine, round });
  }
  if (!played.length) {
    return emptyState("chip", "No results yet", "Play a round here, and your chart begins.");
  }
  played.reverse();
  const figures = {
    Played: played.length,
    Won: played.filter(({ net }) => net > 0).length,
    Blackjacks: played.filter(wasBlackjack).length,
    Net: netFigure(played.reduce((sum, { net }) => sum + net, 0)),
  };
  const chips = [played[0].stack, ...played.map(({ stack, net }) => stack + net)];
  return [
    el(
      "dl",
      { class: "result-figures" },
      Object.entries(figures).map(([name, figure]) =>
        el("div", null, el("dt", null, name), el("dd", null, figure)),
      ),
    ),
    chipChart(chips, played[0].round, played[played.length - 1].round),
    el(
      "p",
      { class: "hint" },
      "Your chips after each of your rounds that the table still keeps. Rebuys, gifts and play elsewhere move the line, and are not in the net.",
    ),
  ];
}

/**
 * One that pushed or took even money counts too, which its outcome does not tell.
 * @param {PlayedSeat} seat
 */
function wasBlackjack({ hands }) {
  const points = hands.flatMap(({ cards }) => cards.map(pointsOf));
  return points.length === 2 && points.includes(1) && points.includes(10);
}
