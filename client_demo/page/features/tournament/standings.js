/** Everyone's standings, live, a page at a time. */

/** @import { Standing } from "../../core/protocol.d.ts" */
/** @import { Page, TournamentWatch } from "../../core/tournament.js" */

import { onHiding } from "../../core/hidden.js";
import { Lifetime } from "../../core/lifetime.js";
import { shownName } from "../../core/words.js";
import { openOverTable } from "../../table/turn-call.js";
import { t } from "../../text/text.js";
import { actionButton, iconButton } from "../../ui/buttons.js";
import { scrollingBody } from "../../ui/dialog.js";
import { el, setChildren, setText } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { emptyState } from "../../ui/notice.js";
import { openEntrant } from "./entrant.js";
import { createLeaderboard } from "./leaderboard.js";
import { createTableLinks } from "./tables.js";

/** Every phone in the room may be watching, so a page is short. */
const ROWS = 20;

/**
 * @param {TournamentWatch} watch
 * @param {Lifetime} lifetime
 */
export function createStandings(watch, lifetime) {
  /** @type {Page} */
  const page = { rows: ROWS };
  /** @type {string[]} The cursor of each page after the first, up to this one. */
  let cursors = [];
  const me = watch.session.me.id;
  const list = el("div", { tabindex: -1 });
  const empty = emptyState("people", t("tournament.nobody"), t("tournament.nobody.hint"));
  const number = el("span");
  const earlier = actionButton(
    { "data-repeats": true },
    () => turnTo(cursors.slice(0, -1)),
    icon("back"),
    t("tournament.pages.earlier"),
  );
  const later = actionButton(
    { "data-repeats": true },
    () => turnTo([...cursors, watch.latest?.cursor ?? ""]),
    t("tournament.pages.later"),
    icon("forward"),
  );
  const pager = el(
    "nav",
    { class: "round-pager", "aria-label": t("tournament.pages") },
    earlier,
    number,
    later,
  );
  const myPlace = createLeaderboard({ label: t("tournament.myPlace"), me });
  let manages = false;
  let board = createBoard();

  function createBoard() {
    return createLeaderboard({ label: t("tournament.standings"), me, control: manageButton });
  }

  /** @param {Standing} standing */
  function manageButton({ player, bot }) {
    if (!manages && (bot || player.id === me)) return el("span", { class: "no-control" });
    const find = () => watch.latest?.standings.find((row) => row.player.id === player.id);
    // `draw` labels it, since the name may change.
    const attributes = { title: null, "data-player": player.id };
    return iconButton("more", "", () => openEntrant(watch, find(), manages), attributes);
  }

  /** @param {string[]} wanted */
  async function turnTo(wanted) {
    cursors = wanted;
    page.cursor = wanted.at(-1);
    await watch.read();
    list.focus();
  }

  function draw() {
    const { latest } = watch;
    if (!latest) return;
    // Those on the last page have all been removed.
    if (cursors.length && !latest.standings.length) turnTo(cursors.slice(0, -1));
    board.draw(latest);
    for (const { player } of latest.standings) {
      const button = list.querySelector(`[data-player="${CSS.escape(player.id)}"]`);
      const name = shownName(player);
      button?.setAttribute("aria-label", t(manages ? "people.manage" : "people.options", { name }));
    }
    const isOffPage = latest.stage !== "open" && !list.querySelector(".mine");
    myPlace.draw(latest, latest.me && isOffPage ? [latest.me] : []);
    myPlace.element.hidden = !myPlace.element.firstChild;
    empty.hidden = latest.entrants > 0;
    pager.hidden = latest.entrants <= ROWS && !cursors.length;
    earlier.disabled = !cursors.length;
    later.disabled = latest.cursor === null;
    const pages = Math.ceil(latest.entrants / ROWS);
    setText(number, t("tournament.pages.number", { page: cursors.length + 1, pages }));
  }

  lifetime.add(
    watch.follow(
      ({ stage }) => watch.isOrganiser && stage !== "over",
      (mayManage) => {
        manages = mayManage;
        board = createBoard();
        setChildren(list, board.element);
      },
    ),
    watch.on("changed", draw),
    onHiding(draw),
    watch.showPage(page),
  );
  draw();
  return el("div", { class: "tournament-standings" }, myPlace.element, list, empty, pager);
}

/**
 * The standings over a table.
 * @param {TournamentWatch} watch
 */
export function openStandings(watch) {
  const lifetime = new Lifetime();
  const body = scrollingBody(createStandings(watch, lifetime), createTableLinks(watch, lifetime));
  const dialog = openOverTable(watch.session, { title: t("tournament.standings") }, body);
  dialog.addEventListener("close", () => lifetime.end());
}
