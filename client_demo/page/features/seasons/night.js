/** One night that has ended: who won it, and where everyone stood. */

/** @import { Night, NightRow } from "../../core/protocol.d.ts" */
/** @import { Session } from "../../core/session.js" */

import { retryWhileLimited } from "../../core/retry.js";
import { namesAmong } from "../../core/words.js";
import { dateAndTime, listed } from "../../text/formats.js";
import { t } from "../../text/text.js";
import { dialogActions, openDialog, scrollingBody } from "../../ui/dialog.js";
import { el } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { showLoaded } from "../../ui/loading.js";
import { csvButton } from "../csv.js";
import { netFigure } from "../figures.js";
import { ranking } from "./ranking.js";

const MOST_NAMED = 3;

/**
 * @param {Session} session
 * @param {Night} night as a list or an event has it, with only its first rows
 */
export function openNight(session, { season, number }) {
  const body = scrollingBody();
  const actions = dialogActions();
  actions.hidden = true;
  openDialog({ title: t("night.title", { season, number }) }, body, actions);
  showLoaded(body, async () => {
    const { night, csv } = await retryWhileLimited(() =>
      session.request("get_night", { season, number }),
    );
    actions.append(csvButton(`${session.table?.id}-season-${season}-night-${number}`, () => csv));
    actions.hidden = false;
    return [winnerBanner(night), nightRanking(night.rows, session.me.id)];
  });
}

/** @param {Night} night */
export function winnerBanner(night) {
  const net = winningNet(night);
  return el(
    "div",
    { class: "winner-banner" },
    el("span", { class: "medallion" }, icon("crown")),
    el("p", { class: "winner-line" }, whoWon(night)),
    net !== null && netFigure(net),
    el("small", null, nightFacts(night)),
  );
}

/**
 * @param {NightRow[]} rows
 * @param {string} me
 */
export function nightRanking(rows, me) {
  return ranking(t("night.ranking"), rows, me, ({ rounds, bot }) => [
    t("ledger.rounds", { count: rounds }),
    bot && t("night.bot"),
  ]);
}

/**
 * `Ana wins the night`
 * @param {Night} night
 */
export function whoWon({ winners, rows }) {
  if (!winners.length) return t("night.noWinner");
  const names = winners.map(namesAmong([...winners, ...rows.map(({ player }) => player)]));
  if (names.length <= MOST_NAMED) {
    return t("night.won", { names: listed(names), count: names.length });
  }
  return t("night.won.many", { first: names[0], second: names[1] });
}

/**
 * Null where no winner is among the rows at hand.
 * @param {Night} night
 */
export function winningNet({ winners, rows }) {
  return rows.find(({ player }) => winners.some(({ id }) => id === player.id))?.net ?? null;
}

/**
 * `Fri, 3 Oct 2025 · 6 players`
 * @param {Night} night
 */
export function nightFacts({ at, players }) {
  const date = dateAndTime(at, {
    weekday: "short",
    day: "numeric",
    month: "short",
    year: "numeric",
  });
  return `${date} · ${t("night.players", { count: players })}`;
}
