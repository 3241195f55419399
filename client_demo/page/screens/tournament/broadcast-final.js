/** The final on the big screen: its felt, and the finalists in order beside it. */

/** @import { Lifetime } from "../../core/lifetime.js" */
/** @import { TournamentWatch } from "../../core/tournament.js" */

import { createLeaderboard } from "../../features/tournament/leaderboard.js";
import { waitingFor } from "../../table/phrases.js";
import { mountTable } from "../../table/table.js";
import { t } from "../../text/text.js";
import { el, setChildren, setText } from "../../ui/dom.js";
import { emptyState } from "../../ui/notice.js";
import { Seen } from "./seen.js";

const RETRY_MS = 5000;

/**
 * @param {HTMLElement} main
 * @param {HTMLElement} progress is given the round
 * @param {TournamentWatch} watch
 * @param {Lifetime} lifetime
 * @param {string} table
 * @returns {() => Promise<void>} resolves once the last hand has been seen
 */
export function showFinal(main, progress, watch, lifetime, table) {
  const { session } = watch;
  const seen = new Seen(main, session, lifetime);
  const felt = el("div", { class: "room-felt" });
  const finalists = createLeaderboard({ label: t("tournament.standings") });
  const awaited = el("p", { class: "broadcast-awaited" });
  main.append(
    el("div", { class: "broadcast-final" }, felt, el("aside", null, finalists.element, awaited)),
  );
  /** @type {ReturnType<typeof mountTable> | null} */
  let mounted = null;
  let retry = 0;

  function draw() {
    const [tournament, shown] = [watch.latest, seen.table];
    if (!tournament || !shown?.tournament) return;
    const { rounds } = shown.tournament;
    setText(progress, t("tournament.round.qualifying", { round: shown.round, rounds }));
    setText(awaited, waitingFor(shown, ""));
    if (seen.isBehind && finalists.element.firstChild) return;
    const standings = tournament.standings.filter(({ finalist }) => finalist);
    finalists.draw({ ...tournament, standings });
  }

  const join = () => session.watch({ table, password: watch.password, display: true });

  function unmount() {
    mounted?.destroy();
    mounted = null;
    clearTimeout(retry);
  }

  /** Nobody is at a TV to press a button. @param {string} why */
  function tryLater(why) {
    unmount();
    setChildren(felt, emptyState("alert", t("room.failed"), why));
    retry = setTimeout(join, RETRY_MS);
  }

  lifetime.add(
    session.on("snapshot", () => {
      if (mounted) return;
      setChildren(felt);
      mounted = mountTable(felt, session);
    }),
    session.on("join_refused", ({ message }) => tryLater(message)),
    session.on("detached", () => tryLater(t("tournament.table.lost"))),
    seen.on("changed", draw),
    watch.on("changed", draw),
    () => session.stopWatching(),
    unmount,
  );
  join();
  return () => seen.finish();
}
