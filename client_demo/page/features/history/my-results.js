/** How I have done at this table. */

/** @import { Session } from "../../core/session.js" */
/** @import { PlayedSeat } from "../../core/past-rounds.js" */

import { everyRound } from "../../core/past-rounds.js";
import { pointsOf } from "../../table/results.js";
import { el, setChildren } from "../../ui/dom.js";
import { showLoaded } from "../../ui/loading.js";
import { emptyState } from "../../ui/notice.js";
import { toastRefusal } from "../../ui/toast.js";
import { netChart } from "./net-chart.js";
import { netFigure } from "./parts.js";

/** @typedef {PlayedSeat & { round: number }} MyRound */

/** @param {Session} session */
export function createMyResults(session) {
  const element = el("div", { class: "my-results" });
  /** @type {Map<number, MyRound>} */
  const played = new Map();
  /** Every round up to this one has been read. */
  let known = 0;

  async function content() {
    const stopAt = known;
    let newest = known;
    for await (const { round, seats } of everyRound(session, element)) {
      if (round <= stopAt) break;
      newest = Math.max(newest, round);
      const mine = seats.find(({ player }) => player === session.me.id);
      if (mine) played.set(round, { ...mine, round });
    }
    // Reading stops short while another view is shown.
    if (element.isConnected) known = Math.max(known, newest);
    return summary([...played.values()].sort((a, b) => a.round - b.round));
  }

  function catchUp() {
    if (element.isConnected) content().then((all) => setChildren(element, all), toastRefusal);
  }

  const stops = [
    session.on("snapshot", ({ reason }) => reason === "changed" || catchUp()),
    session.on(
      "update",
      ({ events }) => events.some(({ type }) => type === "round_ended") && catchUp(),
    ),
  ];
  return {
    /** @param {Element} parent */
    showIn(parent) {
      setChildren(parent, element);
      showLoaded(element, content);
    },
    stop() {
      for (const stop of stops) stop();
    },
  };
}

/** @param {MyRound[]} played oldest first */
function summary(played) {
  if (!played.length) {
    return emptyState("chip", "No results yet", "Play a round here, and your chart begins.");
  }
  const nets = [0];
  for (const { net } of played) nets.push(nets[nets.length - 1] + net);
  const figures = {
    Played: played.length,
    Won: played.filter(({ net }) => net > 0).length,
    Blackjacks: played.filter(wasBlackjack).length,
    Net: netFigure(nets[played.length]),
  };
  return [
    el(
      "dl",
      { class: "result-figures" },
      Object.entries(figures).map(([name, figure]) =>
        el("div", null, el("dt", null, name), el("dd", null, figure)),
      ),
    ),
    netChart(nets, played[0].round, played[played.length - 1].round),
    el(
      "p",
      { class: "hint" },
      "What you have won or lost so far, after each of your rounds that the table still keeps. Rebuys and gifts are not in it.",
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
