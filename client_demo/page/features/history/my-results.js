/** How I have done at this table. */

/** @import { Session } from "../../core/session.js" */
/** @import { PlayedSeat } from "../../core/past-rounds.js" */

import { everyRound } from "../../core/past-rounds.js";
import { pointsOf } from "../../table/results.js";
import { t } from "../../text/text.js";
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
    return emptyState("chip", t("history.results.empty"), t("history.results.empty.hint"));
  }
  const nets = [0];
  for (const { net } of played) nets.push(nets[nets.length - 1] + net);
  /** @type {(name: string, value: number | Element) => Element} */
  const figure = (name, value) => el("div", null, el("dt", null, name), el("dd", null, value));
  return [
    el(
      "dl",
      { class: "result-figures" },
      figure(t("history.results.played"), played.length),
      figure(t("history.results.won"), played.filter(({ net }) => net > 0).length),
      figure(t("history.results.blackjacks"), played.filter(wasBlackjack).length),
      figure(t("history.results.net"), netFigure(nets[played.length])),
    ),
    netChart(nets, played[0].round, played[played.length - 1].round),
    el("p", { class: "hint" }, t("history.results.hint")),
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
