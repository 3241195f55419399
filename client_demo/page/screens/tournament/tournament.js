/**
 * A tournament's address. It carries each person along, and the first of these that applies is
 * where they are:
 * - the table at which they are seated;
 * - the table that the address names, until the final opens or the tournament ends;
 * - the final, while it is played;
 * - the overview: the waiting room, the standings or the result.
 */

/** @import { Tournament } from "../../core/protocol.d.ts" */
/** @import { Route } from "../../core/router.js" */
/** @import { Session } from "../../core/session.js" */

import { rememberTournament } from "../../core/known-tournaments.js";
import { onLanguage } from "../../core/language.js";
import { Lifetime } from "../../core/lifetime.js";
import { goUp, navigate, tablePath } from "../../core/router.js";
import { TournamentWatch } from "../../core/tournament.js";
import { t } from "../../text/text.js";
import { closeDialogs } from "../../ui/dialog.js";
import { showNotice, toLobby } from "../../ui/notice.js";
import { showBroadcast } from "./broadcast.js";
import { tellNews } from "./news.js";
import { showRefused } from "./no-entry.js";
import { showOverview } from "./overview.js";
import { showTable } from "./table.js";

/**
 * @typedef {object} Scene What is on the screen.
 * @property {string} place a table's id, or the stage whose overview it is
 * @property {Lifetime} lifetime
 * @property {(() => Promise<void>) | void} finish resolves once a last hand has been seen
 */

/**
 * @param {HTMLElement} screen
 * @param {Session} session
 * @param {Route} route
 * @returns {() => void} closes it
 */
export function openTournament(screen, session, { table: code, query }) {
  const display = query.has("tv");
  const chosen = display ? null : query.get("table");
  const watch = new TournamentWatch(session, code);
  const visit = new Lifetime();
  /** @type {Tournament | null} As it was when I came. */
  let onArrival = null;
  /** @type {Scene | null} */
  let scene = null;
  let isFinishing = false;
  let wasTyped = false;

  /** @param {Tournament} tournament */
  function tableFor({ my_table, final_table, tables, stage }) {
    if (display) return stage === "final" ? final_table : null;
    const isNews = stage !== onArrival?.stage;
    const stays = chosen !== null && tables.includes(chosen) && !isNews;
    return my_table ?? (stays ? chosen : stage === "final" ? final_table : null);
  }

  /** @param {Tournament} tournament */
  function placeFor(tournament) {
    return tableFor(tournament) ?? tournament.stage;
  }

  /** @param {Tournament} tournament */
  async function carry(tournament) {
    onArrival ??= tournament;
    if (tournament.next && !onArrival.next) return goOnTo(tournament.next);
    if (isFinishing || placeFor(tournament) === scene?.place) return;
    const leaving = scene;
    if (leaving?.finish) {
      isFinishing = true;
      await leaving.finish();
      isFinishing = false;
    }
    if (scene === leaving && watch.latest) show(watch.latest);
  }

  /** @param {Tournament} tournament */
  function show(tournament) {
    const table = tableFor(tournament);
    const place = placeFor(tournament);
    if (place === scene?.place) return;
    const isMove = scene !== null;
    clear();
    if (chosen !== null && table !== chosen) {
      visit.end();
      return goUp(tablePath(code));
    }
    const lifetime = new Lifetime();
    const round = isMove ? null : query.get("round");
    scene = { place, lifetime, finish: undefined };
    if (display) scene.finish = showBroadcast(screen, watch, lifetime, table);
    else if (!table) showOverview(screen, watch, lifetime);
    else scene.finish = showTable(screen, watch, lifetime, { table, chosen, isMove, round });
  }

  /** @param {string} next */
  function goOnTo(next) {
    visit.end();
    clear();
    rememberTournament(next, watch.password);
    navigate(tablePath(next) + (display ? "?tv" : ""));
  }

  function clear() {
    if (scene) closeDialogs();
    scene?.lifetime.end();
    scene = null;
  }

  /** @param {string} [typed] a password */
  function knock(typed) {
    watch.password = typed ?? watch.password;
    wasTyped = typed !== undefined;
    showNotice(screen, { title: t("tournament.finding") }, toLobby("quiet"));
    watch.read();
  }

  visit.add(
    () => watch.stop(),
    watch.on("changed", carry),
    // A table draws itself again, since closing its scene would make me absent.
    onLanguage(() => {
      if (!watch.latest || (scene?.finish && !display)) return;
      clear();
      show(watch.latest);
    }),
    watch.on("refused", (refusal) => {
      clear();
      showRefused(screen, refusal, { code, wasTyped, knock });
    }),
  );
  if (!display) visit.add(tellNews(watch));
  knock();

  return () => {
    visit.end();
    clear();
  };
}
