/** The tournament away from its tables: the waiting room, the standings, and then the result. */

/** @import { Lifetime } from "../../core/lifetime.js" */
/** @import { TournamentWatch } from "../../core/tournament.js" */

import { LOBBY, navigate } from "../../core/router.js";
import { rulesInBrief } from "../../core/words.js";
import { languageButton } from "../../features/language.js";
import { createCountdown } from "../../features/tournament/countdown.js";
import { openTournamentInvite, showInvite } from "../../features/tournament/invite.js";
import { createControls, openBigScreen } from "../../features/tournament/organiser.js";
import { podium } from "../../features/tournament/podium.js";
import { createResults } from "../../features/tournament/results.js";
import { createStandings } from "../../features/tournament/standings.js";
import { createTableLinks } from "../../features/tournament/tables.js";
import { formatInWords, stageInWords, winnersInWords } from "../../features/tournament/words.js";
import { wakeSoundOnGesture } from "../../table/sound.js";
import { placeName } from "../../text/names.js";
import { t } from "../../text/text.js";
import { iconButton } from "../../ui/buttons.js";
import { el, setChildren, setText } from "../../ui/dom.js";
import { setTitle } from "../../ui/title.js";
import { labelledButton } from "../room/top-bar.js";
import { createMyPart } from "./my-part.js";

/**
 * It shows one stage, and is made anew for the next.
 * @param {HTMLElement} screen
 * @param {TournamentWatch} watch
 * @param {Lifetime} lifetime
 */
export function showOverview(screen, watch, lifetime) {
  const tournament = watch.latest;
  if (!tournament) return;
  const { stage } = tournament;
  const name = placeName(tournament.name);
  const isOver = stage === "over";
  const heading = el("h1", { tabindex: -1 }, el("bdi", null, name));
  const status = el("span", { class: "bar-status", role: "status" });
  const count = el("h2", { class: "eyebrow" });
  const invite = stage === "open" && watch.isOrganiser && el("div", { class: "overview-card" });
  if (invite) showInvite(invite, watch);

  const bar = el(
    "header",
    { class: "room-bar" },
    iconButton("back", t("room.back"), () => navigate(LOBBY)),
    el(
      "div",
      { class: "bar-title" },
      heading,
      el("p", { class: "bar-details" }, status, createCountdown(watch, lifetime)),
    ),
    isOver
      ? labelledButton("share", t("ui.share"), () => openTournamentInvite(watch))
      : labelledButton("invite", t("room.invite"), () => openTournamentInvite(watch)),
    iconButton("tv", t("tournament.tv.short"), () => openBigScreen(watch)),
  );
  const mine = createMyPart(watch, lifetime);
  const controls = createControls(watch, lifetime);
  const side = el(
    "div",
    { class: "overview-side" },
    invite ? [invite, controls, mine] : [mine, controls],
    isOver && createResults(watch),
    createTableLinks(watch, lifetime),
  );
  const standings = el(
    "section",
    { class: "overview-standings" },
    count,
    createStandings(watch, lifetime),
  );
  const facts = [...formatInWords(tournament), ...rulesInBrief(tournament.rules)];
  const format = el(
    "section",
    { class: "overview-format" },
    el("h2", { class: "eyebrow" }, t("tournament.format")),
    el(
      "p",
      { class: "prose" },
      t(tournament.final_rounds ? "tournament.goal.final" : "tournament.goal"),
    ),
    el(
      "ul",
      null,
      facts.map((fact) => el("li", null, fact)),
    ),
    languageButton(),
  );
  const main = el("main", null, isOver && createWinners(watch, lifetime), side, standings, format);
  setChildren(screen, el("div", { class: "overview" }, bar, main));
  setTitle(name);
  scrollTo(0, 0);
  heading.focus();

  // The press that enters also lets the start be heard.
  const listening = new AbortController();
  wakeSoundOnGesture(listening.signal);
  lifetime.add(
    () => listening.abort(),
    watch.follow(stageInWords, (words) => setText(status, words)),
    watch.follow(
      ({ entrants }) => entrants,
      (entrants) => {
        const key = stage === "open" ? "tournament.count.open" : "tournament.count";
        setText(count, t(key, { count: entrants }));
      },
    ),
  );
}

/**
 * @param {TournamentWatch} watch
 * @param {Lifetime} lifetime
 */
function createWinners(watch, lifetime) {
  const element = el("section", { class: "overview-winners" });
  // The first full page to come is the top one. Later ones leave the podium as it is.
  const stop = watch.on("changed", ({ standings, entrants }) => {
    if (standings.length < Math.min(entrants, 4)) return;
    stop();
    const words = el("h2", { tabindex: -1, dir: "auto" }, winnersInWords(standings));
    setChildren(element, words, podium(standings));
    words.focus({ preventScroll: true });
  });
  lifetime.add(stop);
  return element;
}
