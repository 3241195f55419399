/** A room's season: the running totals, its nights, and the seasons before it. */

/** @import { Event, Night, Season } from "../../core/protocol.d.ts" */
/** @import { Session } from "../../core/session.js" */

import { hasFullPowers } from "../../core/powers.js";
import { unlessRefused } from "../../core/requests.js";
import { retryWhileLimited } from "../../core/retry.js";
import { t } from "../../text/text.js";
import { actionButton } from "../../ui/buttons.js";
import { confirmed, dialogActions, openDialog, scrollingBody } from "../../ui/dialog.js";
import { el, setChildren } from "../../ui/dom.js";
import { selectField } from "../../ui/fields.js";
import { icon } from "../../ui/icons.js";
import { showLoaded } from "../../ui/loading.js";
import { emptyState } from "../../ui/notice.js";
import { csvButton } from "../csv.js";
import { netFigure } from "../figures.js";
import { nightFacts, openNight, whoWon, winningNet } from "./night.js";
import { ranking } from "./ranking.js";

/**
 * @param {Session} session
 * @param {number} [season] left out: the one that is running
 */
function readSeason(session, season) {
  return retryWhileLimited(() => session.request("get_season", { season }));
}

/**
 * For a read that nobody asked for: null where it is refused.
 * @param {Session} session
 */
export function runningSeason(session) {
  return unlessRefused(readSeason(session));
}

/**
 * The way to the season. A room that has never ended a night does not show it.
 * @param {Session} session
 */
export function seasonButton(session) {
  const open = () => openSeason(session);
  const button = actionButton({ hidden: true }, open, icon("chart"), t("season.open"));
  runningSeason(session).then((season) => {
    if (season && (season.nights.length > 0 || season.latest > 1)) button.hidden = false;
  });
  return button;
}

/** @param {Session} session */
export function openSeason(session) {
  const picker = el("div", { hidden: true });
  const sheet = el("div");
  const body = scrollingBody(picker, sheet);
  const actions = dialogActions();
  /** @type {number | undefined} An earlier season that was picked. */
  let picked;
  let seasonsOffered = 1;

  function show() {
    // Each answer gets a page of its own, so that a late one cannot replace a newer one.
    const page = el("div", { class: "season" });
    if (sheet.contains(document.activeElement) || actions.contains(document.activeElement)) {
      body.focus();
    }
    setChildren(sheet, page);
    actions.hidden = true;
    showLoaded(page, async () => {
      const season = await readSeason(session, picked);
      if (page.isConnected) {
        offerSeasons(season);
        setChildren(actions, seasonActions(session, season));
        actions.hidden = !season.nights.length;
      }
      return seasonPage(session, season);
    });
  }

  /** @param {Season} shown */
  function offerSeasons({ season, latest }) {
    if (latest === seasonsOffered) return;
    seasonsOffered = latest;
    const numbers = Array.from({ length: latest }, (_, index) => latest - index);
    const field = selectField(t("season.pick"), numbers, (number) =>
      t(number === latest ? "season.running" : "season.earlier", { number }),
    );
    field.set(season);
    field.element.addEventListener("input", () => {
      picked = field.get() === latest ? undefined : field.get();
      show();
    });
    setChildren(picker, field.element);
    picker.hidden = false;
  }

  const dialog = openDialog({ title: t("season.title"), kind: "wide" }, body, actions);
  dialog.addEventListener(
    "close",
    session.on("update", ({ events }) => events.some(changesSeason) && show()),
  );
  show();
}

/** @param {Event} event */
function changesSeason(event) {
  return (
    event.type === "night_ended" || (event.type === "host_acted" && event.action === "new_season")
  );
}

/**
 * @param {Session} session
 * @param {Season} season
 */
function seasonPage(session, { season, nights, rows }) {
  if (!nights.length) {
    return emptyState("crown", t("season.empty", { number: season }), t("season.empty.hint"));
  }
  const totals = ranking(t("season.table"), rows, session.me.id, (row) => [
    t("season.nights", { count: row.nights }),
    row.wins > 0 && t("season.wins", { count: row.wins }),
  ]);
  const lines = nights.map((night) => el("li", null, nightButton(session, night)));
  return [
    el(
      "section",
      null,
      el("h3", { class: "eyebrow" }, t("season.after", { count: nights.length })),
      totals,
    ),
    el(
      "section",
      null,
      el("h3", { class: "eyebrow" }, t("season.pastNights")),
      el("ol", { class: "past-nights" }, lines),
    ),
  ];
}

/**
 * @param {Session} session
 * @param {Night} night
 */
function nightButton(session, night) {
  const net = winningNet(night);
  return actionButton(
    { class: "menu-row" },
    () => openNight(session, night),
    el(
      "span",
      { class: "past-night" },
      el("strong", null, t("season.night", { number: night.number, result: whoWon(night) })),
      " ",
      el("small", null, nightFacts(night)),
    ),
    " ",
    net !== null && netFigure(net),
    icon("forward"),
  );
}

/**
 * @param {Session} session
 * @param {Season} season
 */
function seasonActions(session, { season, latest, csv }) {
  const { table, me } = session;
  const mayStart = season === latest && table && !table.hosting.closed_at;
  const start = async () => {
    const sure = await confirmed({
      title: t("season.start.question", { number: latest + 1 }),
      text: t("season.start.warning", { number: latest }),
      yes: t("season.start.yes"),
    });
    if (sure) await session.request("new_season");
  };
  return [
    mayStart && hasFullPowers(table, me.id) && actionButton(null, start, t("season.start")),
    csvButton(`${table?.id}-season-${season}`, () => csv),
  ];
}
