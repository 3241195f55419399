/** The moment when a night ends, which names its winner on every screen in the room. */

/** @import { Event, Night, TableView } from "../../core/protocol.d.ts" */
/** @import { Session } from "../../core/session.js" */

import { Lifetime } from "../../core/lifetime.js";
import { seatsHeld } from "../../core/seats.js";
import { playSound } from "../../table/sound.js";
import { t } from "../../text/text.js";
import { actionButton } from "../../ui/buttons.js";
import { dialogActions, openDialog, scrollingBody } from "../../ui/dialog.js";
import { el } from "../../ui/dom.js";
import { toast } from "../../ui/toast.js";
import { nightRanking, openNight, whoWon, winnerBanner } from "./night.js";
import { openSeason, runningSeason } from "./season.js";

const ROWS_ON_TV = 5;
/** The result hides the felt, and bots may be playing on it. */
const ON_TV_MS = 120_000;
const CONFETTI = 36;

/**
 * @param {Session} session its `table` is set
 * @param {HTMLElement} screen holds the felt, whose "shown" says when the last round has been seen
 * @param {boolean} isTv
 * @returns {() => void} stops
 */
export function followNights(session, screen, isTv) {
  const lifetime = new Lifetime();
  let heard = { seq: session.table?.seq, at: session.now() };
  let isFollowing = true;
  let dismiss = () => {};

  /**
   * Whether the result would hide a hand that someone has to play.
   * @param {TableView} table
   */
  function hidesCards(table) {
    const seats = isTv ? table.seats : seatsHeld(table, session.me.id);
    return table.phase !== "betting" && seats.some((seat) => seat?.bet && !seat.bot);
  }

  /** @param {Night} night */
  function announce(night) {
    dismiss();
    dismiss = isTv ? showOnTv(screen, night) : showToPlayer(session, night);
    playSound("blackjack");
  }

  /** A phone that slept through the end would otherwise find its chips changed without a word. */
  async function catchUp() {
    const last = heard;
    heard = { seq: session.table?.seq, at: session.now() };
    if (heard.seq === last.seq || session.table?.house || session.table?.tournament) return;
    const night = (await runningSeason(session))?.nights[0];
    if (!night || night.at <= last.at || !isFollowing || !session.table) return;
    if (hidesCards(session.table)) toast(t("night.missed", { result: whoWon(night) }));
    else announce(night);
  }

  /** @param {CustomEvent<{ event: Event, table: TableView }>} shown */
  function onShown({ detail: { event, table } }) {
    if (event.type === "night_ended") announce(event.night);
    if (event.type === "round_started" && hidesCards(table)) dismiss();
  }

  lifetime.listen(screen, "shown", onShown);
  lifetime.add(
    session.on("update", ({ seq, at }) => {
      heard = { seq, at };
    }),
    session.on("snapshot", ({ reason }) => reason !== "changed" && catchUp()),
    () => {
      isFollowing = false;
      dismiss();
    },
  );
  return () => lifetime.end();
}

/**
 * @param {Session} session
 * @param {Night} night
 * @returns {() => void} takes it away
 */
function showToPlayer(session, night) {
  const amount = session.table?.settings.starting_stack ?? 0;
  const body = scrollingBody(
    celebration(night),
    nightRanking(night.rows, session.me.id),
    night.players > night.rows.length &&
      actionButton(null, () => openNight(session, night), t("night.all", { count: night.players })),
    el("p", { class: "hint" }, t("night.afresh", { amount })),
  );
  const close = () => dialog.close();
  const toSeason = () => {
    close();
    openSeason(session);
  };
  // The host's second tap on the confirmation would land on the backdrop.
  const dialog = openDialog(
    { title: t("night.over", { number: night.number }), staysOpen: true },
    body,
    dialogActions(
      actionButton(null, toSeason, t("season.table")),
      actionButton({ class: "button primary" }, close, t("night.playOn")),
    ),
  );
  return close;
}

/**
 * @param {HTMLElement} screen
 * @param {Night} night
 * @returns {() => void} takes it away
 */
function showOnTv(screen, night) {
  const result = el(
    "section",
    { class: "night-on-tv", role: "status" },
    el("h2", null, t("night.over", { number: night.number })),
    celebration(night),
    nightRanking(night.rows.slice(0, ROWS_ON_TV), ""),
  );
  screen.append(result);
  const timer = setTimeout(() => result.remove(), ON_TV_MS);
  return () => {
    clearTimeout(timer);
    result.remove();
  };
}

/** @param {Night} night */
function celebration(night) {
  const banner = winnerBanner(night);
  const pieces = Array.from({ length: night.winners.length ? CONFETTI : 0 }, (_, index) => {
    const piece = el("i");
    piece.style.setProperty("--across", String(index / CONFETTI));
    piece.style.setProperty("--chance", String(Math.random()));
    return piece;
  });
  banner.append(el("div", { class: "night-confetti", "aria-hidden": true }, pieces));
  return banner;
}
