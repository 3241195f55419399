/** How I have done at this table. */

/** @import { Event } from "../../core/protocol.d.ts" */
/** @import { Session } from "../../core/session.js" */
/** @import { PlayedSeat } from "../../core/past-rounds.js" */

import { everyRound } from "../../core/past-rounds.js";
import { seatsOf } from "../../core/view.js";
import { sumOf } from "../../table/bets.js";
import { pointsOf } from "../../table/results.js";
import { t } from "../../text/text.js";
import { el, setChildren } from "../../ui/dom.js";
import { showLoaded } from "../../ui/loading.js";
import { emptyState } from "../../ui/notice.js";
import { toastRefusal } from "../../ui/toast.js";
import { namedFigure, netFigure } from "../figures.js";
import { netChart } from "./net-chart.js";
import { partOf } from "./records.js";

/** @typedef {{ round: number, net: number, blackjacks: number }} MyRound */

/** Rounds with many backers come few to a page, so a long read shows what it has this often. */
const PROGRESS_EVERY_MS = 1500;

/** @param {Session} session */
export function createMyResults(session) {
  const element = el("div", { class: "my-results" });
  /** @type {Map<number, MyRound>} */
  const played = new Map();
  /** Every round up to this one has been read. */
  let known = 0;
  const soFar = () => summary([...played.values()].sort((a, b) => a.round - b.round));

  async function content() {
    const stopAt = known;
    let newest = known;
    let drawnAt = performance.now();
    for await (const record of everyRound(session, element)) {
      const { round } = record;
      if (round <= stopAt) break;
      newest = Math.max(newest, round);
      const part = partOf(record, session.me.id);
      if (!part) continue;
      const blackjacks = part.backer ? 0 : part.seats.filter(wasBlackjack).length;
      played.set(round, { round, net: part.net, blackjacks });
      if (performance.now() - drawnAt < PROGRESS_EVERY_MS) continue;
      drawnAt = performance.now();
      setChildren(element, soFar(), el("p", { class: "hint" }, t("history.results.reading")));
    }
    // Reading stops short while another view is shown.
    if (element.isConnected) known = Math.max(known, newest);
    return soFar();
  }

  function catchUp() {
    if (element.isConnected) content().then((all) => setChildren(element, all), toastRefusal);
  }

  /** @param {Event} event */
  const endsMyRound = (event) =>
    event.type === "round_ended" && event.results.some(({ seat }) => mySeats.includes(seat));
  const seatsNow = () => (session.table ? seatsOf(session.table, session.me.id) : []);
  /** Before the update, which may also free them. */
  let mySeats = seatsNow();

  // A crowd must not ask after every round, and a backer is told the result anyway.
  const stops = [
    session.on("snapshot", ({ reason }) => {
      mySeats = seatsNow();
      if (reason !== "changed") catchUp();
    }),
    session.on("update", ({ events }) => {
      if (events.some(endsMyRound)) catchUp();
      mySeats = seatsNow();
    }),
    session.on("backing", ({ round, net }) => {
      if (round === null || net === null) return;
      played.set(round, { round, net, blackjacks: 0 });
      if (element.isConnected && !element.querySelector(".spinner")) setChildren(element, soFar());
    }),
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
  return [
    el(
      "dl",
      { class: "result-figures" },
      namedFigure(t("history.results.played"), played.length),
      namedFigure(t("history.results.won"), played.filter(({ net }) => net > 0).length),
      namedFigure(
        t("history.results.blackjacks"),
        sumOf(played.map(({ blackjacks }) => blackjacks)),
      ),
      namedFigure(t("history.results.net"), netFigure(nets[played.length])),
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
