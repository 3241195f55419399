/** The big screen's scenes that have no table: arrivals, the leaderboard and the podium. */

/** @import { Lifetime } from "../../core/lifetime.js" */
/** @import { TournamentWatch } from "../../core/tournament.js" */

import { siteAddress } from "../../core/root.js";
import { namesAmong } from "../../core/words.js";
import { readInvite } from "../../features/tournament/invite.js";
import { createLeaderboard } from "../../features/tournament/leaderboard.js";
import { PODIUM_STEPS, podium } from "../../features/tournament/podium.js";
import { formatInWords, winnersInWords } from "../../features/tournament/words.js";
import { t } from "../../text/text.js";
import { avatar } from "../../ui/avatar.js";
import { el, setChildren, setText } from "../../ui/dom.js";
import { showLoaded } from "../../ui/loading.js";
import { groupedCode, qrCode } from "../../ui/sharing.js";

/** Up to this many, everyone finds their name on the wall. Of more, it has the latest. */
const MOST_NAMED = 40;
const LEADERS = 8;
const CHASERS = 8;
const TURN_PAGE_MS = 7000;
const RUNNERS_UP = 4;
const CONFETTI = 48;
/** As many as fit above the podium at full size. */
const HEADLINE_LETTERS = 15;

/**
 * @param {TournamentWatch} watch
 * @param {Lifetime} lifetime
 */
export function arrivalsScene(watch, lifetime) {
  const count = el("h2", { role: "status" });
  const names = el("ul", { class: "broadcast-names" });
  const format = el("p", { class: "broadcast-format" });
  let known = new Set();
  lifetime.add(
    watch.follow(formatInWords, (facts) => setText(format, facts.join(" · "))),
    watch.follow(
      ({ entrants, arrivals, standings }) => ({
        entrants,
        people:
          entrants <= MOST_NAMED && standings.length === entrants
            ? standings.map(({ player, bot }) => ({ player, bot })).reverse()
            : arrivals.map((player) => ({ player, bot: false })),
      }),
      ({ entrants, people }) => {
        const nameOf = namesAmong(people.map(({ player }) => player));
        const more = entrants - people.length;
        setText(
          count,
          t(entrants ? "tournament.tv.in" : "tournament.tv.none", { count: entrants }),
        );
        names.classList.toggle("crowded", people.length > 15);
        setChildren(
          names,
          people.map(({ player, bot }) =>
            el(
              "li",
              { class: !known.has(player.id) && "new" },
              avatar(player, bot),
              el("bdi", null, nameOf(player)),
            ),
          ),
          more > 0 && el("li", { class: "more" }, t("tournament.tv.more", { count: more })),
        );
        known = new Set(people.map(({ player }) => player.id));
      },
    ),
  );
  return el(
    "div",
    { class: "broadcast-arrivals" },
    invitation(watch, lifetime),
    el("section", null, count, names, format),
  );
}

/**
 * The leaders stay in view. Beside them the rest of the field goes by, a page at a time.
 * @param {TournamentWatch} watch
 * @param {Lifetime} lifetime
 */
export function leaderboardScene(watch, lifetime) {
  const leaders = createLeaderboard({ label: t("tournament.tv.leaders"), isBrief: true });
  const chasers = createLeaderboard({ label: t("tournament.tv.chasers") });
  let turns = 0;
  function draw() {
    const { latest } = watch;
    if (latest?.stage !== "qualifying") return;
    const rest = latest.standings.slice(LEADERS);
    const from = (turns % Math.max(1, Math.ceil(rest.length / CHASERS))) * CHASERS;
    leaders.draw(latest, latest.standings.slice(0, LEADERS));
    chasers.draw(latest, rest.slice(from, from + CHASERS));
    chasers.element.hidden = !rest.length;
  }
  const turner = setInterval(() => {
    turns++;
    draw();
  }, TURN_PAGE_MS);
  lifetime.add(watch.on("changed", draw), () => clearInterval(turner));
  draw();
  return el(
    "div",
    { class: "broadcast-field" },
    leaders.element,
    el("aside", null, chasers.element, invitation(watch, lifetime)),
  );
}

/**
 * @param {TournamentWatch} watch
 * @param {Lifetime} lifetime
 */
export function podiumScene(watch, lifetime) {
  const winners = el("section");
  const others = createLeaderboard({ label: t("tournament.standings") });
  const shown = PODIUM_STEPS + RUNNERS_UP;
  lifetime.add(
    watch.follow(
      ({ standings, entrants }) => (standings.length || !entrants) && standings.slice(0, shown),
      (top) => {
        if (!top || !watch.latest) return;
        setChildren(winners, headline(winnersInWords(top)), podium(top));
        others.draw(watch.latest, top.slice(PODIUM_STEPS));
      },
    ),
  );
  return el(
    "div",
    { class: "broadcast-winners" },
    confetti(),
    winners,
    el("aside", null, others.element, invitation(watch, lifetime)),
  );
}

/**
 * More words get smaller letters, so that they cover the same area above the podium.
 * @param {string} words
 */
function headline(words) {
  const element = el("h2", { dir: "auto" }, words);
  const shrunk = Math.sqrt(HEADLINE_LETTERS / Math.max(HEADLINE_LETTERS, words.length));
  element.style.setProperty("--shrunk", String(shrunk));
  return element;
}

/**
 * @param {TournamentWatch} watch
 * @param {Lifetime} lifetime
 */
function invitation(watch, lifetime) {
  const element = el("div", { class: "broadcast-invite" });
  const prompt = el("strong");
  lifetime.add(
    watch.follow(
      ({ stage, may_enter, settings }) => {
        if (stage === "over") return t("tournament.tv.scan.results");
        if (!may_enter) return t("tournament.tv.scan.watch");
        return t(settings.protected ? "tournament.tv.scan.password" : "tournament.tv.scan.enter");
      },
      (words) => setText(prompt, words),
    ),
  );
  showLoaded(element, async () => {
    const { code, link, qr } = await readInvite(watch);
    return [
      qrCode(qr, t("invite.share.tournament.qr")),
      el("div", null, prompt, groupedCode(code), el("small", null, siteAddress(link))),
    ];
  });
  return element;
}

function confetti() {
  const pieces = Array.from({ length: CONFETTI }, () => {
    const piece = el("i");
    for (const name of ["--across", "--late", "--spin"]) {
      piece.style.setProperty(name, Math.random().toFixed(2));
    }
    return piece;
  });
  return el("div", { class: "confetti", "aria-hidden": true }, pieces);
}
