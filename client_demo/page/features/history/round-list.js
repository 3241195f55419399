/** Past rounds, a page at a time, newest first. */

/** @import { Session } from "../../core/session.js" */
/** @import { PlayedRound } from "../../core/past-rounds.js" */
/** @import { Part } from "./records.js" */

import { readPage, seatName, whenPlayed } from "../../core/past-rounds.js";
import { sumOf } from "../../table/bets.js";
import { dealerTotal, outcomeName, wholeResult } from "../../table/results.js";
import { t, withElements } from "../../text/text.js";
import { actionButton } from "../../ui/buttons.js";
import { el, redraw } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { showLoaded } from "../../ui/loading.js";
import { emptyState } from "../../ui/notice.js";
import { toastRefusal } from "../../ui/toast.js";
import { netFigure } from "../figures.js";
import { cardRun } from "./card-run.js";
import { partOf, sideStakeOf } from "./records.js";
import { openRound } from "./round.js";

const PAGE = 10;

/** @param {Session} session */
export function createRoundList(session) {
  const element = el("div", { class: "round-list", tabindex: -1 });
  /** @type {number[]} The `before` of each page after the first, up to this one. */
  let cursors = [];
  let newest = 0;

  /** @param {number[]} wanted */
  async function page(wanted) {
    const { rounds, before } = await readPage(session, wanted.at(-1) ?? null, PAGE);
    cursors = wanted;
    if (!wanted.length) newest = rounds[0]?.round ?? 0;
    if (!rounds.length && !wanted.length) {
      return emptyState("clock", t("history.empty"), t("history.empty.hint"));
    }
    const rows = rounds.map((record) => roundRow(session, record));
    return [el("ol", null, rows), (before !== null || cursors.length > 0) && pager(before)];
  }

  /** @param {number[]} wanted */
  async function turnTo(wanted) {
    news.hidden ||= !wanted.length;
    redraw(rounds, await page(wanted));
    element.focus({ preventScroll: true });
    element.parentElement?.scrollTo(0, 0);
  }

  /** @param {number | null} before */
  function pager(before) {
    const newer = () => turnTo(cursors.slice(0, -1));
    const older = () => turnTo([...cursors, before ?? 0]);
    return el(
      "nav",
      { class: "round-pager", "aria-label": t("history.pages") },
      actionButton(
        { disabled: !cursors.length, "data-repeats": true },
        newer,
        icon("back"),
        t("history.pages.newer"),
      ),
      t("history.pages.number", { page: cursors.length + 1 }),
      actionButton(
        { disabled: before === null, "data-repeats": true },
        older,
        t("history.pages.older"),
        icon("forward"),
      ),
    );
  }

  // Rows that moved by themselves would slip from under a finger.
  const news = actionButton({ class: "button new-rounds", hidden: true }, () => turnTo([]));
  news.append(icon("clock"), t("history.newRounds"));
  const rounds = el("div");
  element.append(news, rounds);
  const stop = session.on("update", ({ events }) => {
    if (!events.some(({ type }) => type === "round_ended")) return;
    if (newest) news.hidden = false;
    else page([]).then((first) => redraw(rounds, first), toastRefusal);
  });
  showLoaded(rounds, () => page([]));
  return { element, stop };
}

/**
 * It shows my hands or those that I bet behind, or else the first player's.
 * @param {Session} session
 * @param {PlayedRound} record
 */
function roundRow(session, record) {
  const { round } = record;
  const part = /** @type {Part} */ (
    partOf(record, session.me.id) ?? partOf(record, record.seats[0].player)
  );
  const hands = part.seats.flatMap((seat) => seat.hands);
  const words = resultOf(record, part);
  const result = el("small", null, words);
  const isLong = words !== outcomeName(hands[0].outcome);
  return el(
    "li",
    { class: "round-row" },
    actionButton(
      { class: "round-summary" },
      () => openRound(session, round),
      el(
        "span",
        { class: "round-number" },
        el("strong", null, t("history.round", { round })),
        " ",
        el("small", null, whenPlayed(record)),
      ),
      el(
        "span",
        { class: "round-hand" },
        el("small", null, whoPlayed(record, part, session.me.id)),
        hands.map(({ cards }) => cardRun(cards, ["small"])),
      ),
      el(
        "span",
        { class: "round-hand" },
        el("small", null, t("history.dealer")),
        cardRun(record.dealer, ["small"]),
      ),
      el("span", { class: "round-result" }, netFigure(part.net), " ", !isLong && result),
      isLong && el("span", { class: "round-whole" }, result),
    ),
    actionButton(
      { class: "round-verify", "aria-label": t("history.verify.round", { round }) },
      () => openRound(session, round, { verify: true }),
      icon("shield"),
      t("history.verify"),
    ),
  );
}

/**
 * @param {PlayedRound} record
 * @param {Part} part
 * @param {string} me
 */
function whoPlayed(record, { seats, backer }, me) {
  const name = el("bdi", null, seatName(record, seats[0], me));
  if (backer) return withElements("history.behindSeat", { name });
  const count = new Set(record.seats.map(({ player }) => player)).size - 1;
  return count ? withElements("history.withOthers", { name, count }) : name;
}

/**
 * @param {PlayedRound} record
 * @param {Part} part
 */
function resultOf(record, { seats, backer }) {
  const hands = seats.flatMap((seat) => seat.hands);
  if (backer) return wholeResult({ hands, insurance_net: null });
  const { blackjack } = dealerTotal({ dealer: { cards: record.dealer } });
  // A record has each stake and only the seat's net, so just the sign of this is known.
  const insured = sumOf(seats.map(({ insurance }) => insurance));
  const result = wholeResult({ hands, insurance_net: blackjack ? insured : -insured });
  const stake = sumOf(seats.map(sideStakeOf));
  return stake ? t("history.withSideBets", { result, stake }) : result;
}
