/** The card that says where I stand, and what happens to me next. */

/** @import { Lifetime } from "../../core/lifetime.js" */
/** @import { Tournament } from "../../core/protocol.d.ts" */
/** @import { TournamentWatch } from "../../core/tournament.js" */

import { rememberTournament } from "../../core/known-tournaments.js";
import { navigate, tablePath } from "../../core/router.js";
import { entryForm } from "../../features/tournament/entry.js";
import { gapInWords, placeInWords } from "../../features/tournament/words.js";
import { t } from "../../text/text.js";
import { actionButton } from "../../ui/buttons.js";
import { el, setChildren, setText } from "../../ui/dom.js";

/**
 * @typedef {object} Part
 * @property {string} title
 * @property {string} text
 * @property {string | null} [standing] it changes all the time, so it is not spoken
 * @property {"enter" | "withdraw" | "next" | null} [way]
 */

/**
 * @param {TournamentWatch} watch
 * @param {Lifetime} lifetime
 */
export function createMyPart(watch, lifetime) {
  const title = el("h2", { tabindex: -1 });
  const text = el("p", { class: "prose" });
  const standing = el("p", { class: "my-part-standing" });
  const way = el("div");
  const words = el("div", { role: "status" }, title, text);
  const element = el("section", { class: "overview-card my-part" }, words, standing, way);
  /** @param {Tournament} tournament */
  const partIn = (tournament) => partOf(tournament, watch.isOrganiser);

  /** @param {Part["way"]} kind */
  function control(kind) {
    if (kind === "enter") return entryForm(watch);
    if (kind === "withdraw") {
      const withdraw = () => watch.send("leave_tournament");
      return actionButton({ class: "button quiet" }, withdraw, t("tournament.withdraw"));
    }
    const next = watch.latest?.next;
    if (!next) return null;
    const goOn = () => {
      rememberTournament(next, watch.password);
      return navigate(tablePath(next));
    };
    return actionButton({ class: "button primary" }, goOn, t("tournament.toNext"));
  }

  lifetime.add(
    watch.follow(partIn, (part) => {
      element.hidden = !part;
      setText(title, part?.title ?? "");
      setText(text, part?.text ?? "");
      setText(standing, part?.standing ?? "");
    }),
    // Drawn apart, so that news does not take a half-typed name away.
    watch.follow(
      (tournament) => partIn(tournament)?.way,
      (kind) => {
        const hadFocus = way.contains(document.activeElement);
        setChildren(way, control(kind));
        if (hadFocus) title.focus();
      },
    ),
  );
  return element;
}

/**
 * @param {Tournament} tournament
 * @param {boolean} isOrganiser
 * @returns {Part | null}
 */
function partOf(tournament, isOrganiser) {
  const { me, stage, next, final_rounds } = tournament;
  if (!me) return partOfOnlooker(tournament, isOrganiser);
  const place = placeInWords(tournament, me);
  if (stage === "open") {
    return {
      title: t("tournament.me.entered", me.player),
      text: t(isOrganiser ? "tournament.me.entered.organiser" : "tournament.me.entered.text"),
      way: "withdraw",
    };
  }
  if (stage === "over") {
    const ending = me.out ? "out" : me.finalist ? "final" : "stack";
    return {
      title: me.rank === 1 ? t("tournament.me.won") : t("tournament.me.finished", { place }),
      text: t(`tournament.me.ended.${ending}`, { stack: me.stack, count: me.rounds }),
      way: next ? "next" : null,
    };
  }
  // Entered or qualified, and the seat is on its way.
  if (!me.out && !me.rounds) return { title: t("room.finding"), text: t("tournament.me.seating") };
  const gap = me.out ? null : gapInWords(tournament);
  const playing = t("tournament.tablesPlaying", { count: tournament.tables_playing });
  return {
    title: me.out ? t("tournament.me.out") : t("tournament.me.done", { stack: me.stack }),
    text: t(final_rounds ? "tournament.me.awaitFinal" : "tournament.me.awaitResult"),
    standing: [place, gap, playing].filter(Boolean).join(" · "),
  };
}

/**
 * @param {Tournament} tournament
 * @param {boolean} isOrganiser
 * @returns {Part | null}
 */
function partOfOnlooker({ stage, may_enter, next, rounds }, isOrganiser) {
  if (next) {
    return { title: t("tournament.me.again"), text: t("tournament.me.again.text"), way: "next" };
  }
  if (stage === "over" || (isOrganiser && !may_enter)) return null;
  if (!may_enter) {
    const why = stage === "open" ? "full" : "late";
    return { title: t(`tournament.me.${why}`), text: t(`tournament.me.${why}.text`) };
  }
  const title = t(isOrganiser ? "tournament.me.playToo" : "tournament.me.invited");
  if (stage !== "open") {
    return { title, text: t("tournament.me.latecomer", { count: rounds }), way: "enter" };
  }
  const text = t(isOrganiser ? "tournament.me.playToo.text" : "tournament.me.invited.text");
  return { title, text, way: "enter" };
}
