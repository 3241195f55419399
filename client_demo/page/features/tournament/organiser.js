/** An organiser's controls, as each stage has them. */

/** @import { Tournament } from "../../core/protocol.d.ts" */
/** @import { TournamentWatch } from "../../core/tournament.js" */

import { Lifetime } from "../../core/lifetime.js";
import { tablePath } from "../../core/router.js";
import { openOverTable } from "../../table/turn-call.js";
import { t } from "../../text/text.js";
import { actionButton, menuRow } from "../../ui/buttons.js";
import { closeDialogs, confirmed, dialogBody, openDialog } from "../../ui/dialog.js";
import { el, redraw } from "../../ui/dom.js";
import { Mistake, oneLineForm, textField } from "../../ui/forms.js";
import { icon } from "../../ui/icons.js";
import { openStandings } from "./standings.js";

/**
 * It is hidden from whoever is not an organiser.
 * @param {TournamentWatch} watch
 * @param {Lifetime} lifetime
 */
export function createControls(watch, lifetime) {
  const element = el("div", { class: "tournament-controls" });
  lifetime.add(
    watch.follow(
      (tournament) => watch.isOrganiser && factsOf(tournament),
      (facts) => {
        element.hidden = !facts || facts.isRepeated;
        redraw(element, facts && controls(watch, facts));
      },
    ),
  );
  return element;
}

/**
 * The controls over a table.
 * @param {TournamentWatch} watch
 */
export function openControls(watch) {
  const lifetime = new Lifetime();
  const entrants = menuRow(
    { icon: "people", label: t("tournament.entrants"), hint: t("tournament.entrants.hint") },
    () => openStandings(watch),
  );
  const body = dialogBody(
    el("div", null, createControls(watch, lifetime), el("div", { class: "menu-rows" }, entrants)),
  );
  const dialog = openOverTable(watch.session, { title: t("tournament.controls") }, body);
  dialog.addEventListener("close", () => lifetime.end());
}

/** @param {TournamentWatch} watch */
export function openBigScreen(watch) {
  open(`${tablePath(watch.code)}?tv`);
}

/** @param {Tournament} tournament */
function factsOf({ stage, paused_at, ending, may_enter, final_rounds, next }) {
  return {
    stage,
    ending,
    isPaused: paused_at !== null,
    mayEnter: may_enter,
    hasFinalAhead: stage === "qualifying" && final_rounds > 0,
    isRepeated: next !== null,
  };
}

/**
 * @param {TournamentWatch} watch
 * @param {ReturnType<typeof factsOf>} facts
 */
function controls(watch, { stage, ending, isPaused, mayEnter, hasFinalAhead }) {
  /** @type {(label: string, act: () => unknown) => HTMLElement} */
  const main = (label, act) =>
    actionButton({ class: "button primary", "data-key": label }, act, icon("play"), label);
  const isRunning = stage === "qualifying" || stage === "final";
  const pause = isPaused ? "resume" : "pause";
  return [
    stage === "open" && main(t("tournament.start"), () => watch.send("start_tournament")),
    stage === "over" &&
      watch.session.site.may_host &&
      main(t("tournament.repeat"), () => watch.send("repeat_tournament")),
    el(
      "div",
      { class: "menu-rows" },
      isRunning &&
        menuRow(
          {
            icon: isPaused ? "play" : "pause",
            label: t(`tournament.${pause}`),
            hint: t(`tournament.${pause}.hint`),
            key: "pause",
          },
          () => watch.send("pause_tournament", { paused: !isPaused }),
        ),
      menuRow({ icon: "tv", label: t("tournament.tv"), hint: t("tournament.tv.hint") }, () =>
        openBigScreen(watch),
      ),
      mayEnter && menuRow({ icon: "bot", label: t("tournament.bots") }, () => askForBots(watch)),
      hasFinalAhead &&
        !ending &&
        menuRow({ icon: "trophy", label: t("tournament.end.final") }, () => end(watch, "final")),
      isRunning &&
        menuRow({ icon: "close", label: t("tournament.end.all"), danger: true }, () =>
          end(watch, "all"),
        ),
    ),
  ];
}

/**
 * @param {TournamentWatch} watch
 * @param {"final" | "all"} how
 */
async function end(watch, how) {
  const isSure = await confirmed({
    title: t(`tournament.end.${how}.title`),
    text: t(`tournament.end.${how}.text`),
    yes: t(`tournament.end.${how}`),
    danger: how === "all",
  });
  if (!isSure) return;
  await watch.send("end_tournament", { play_final: how === "final" });
  closeDialogs();
}

/** @param {TournamentWatch} watch */
function askForBots(watch) {
  const field = textField(t("tournament.bots.count"), {
    value: 1,
    inputmode: "numeric",
    maxlength: 3,
    autofocus: true,
  });
  async function add() {
    const count = /^\s*\d+\s*$/.test(field.get()) ? Number(field.get()) : 0;
    if (!count) throw new Mistake(t("tournament.bots.noCount"), field.element);
    await watch.send("enter_bots", { count });
    dialog.close();
  }
  const dialog = openDialog(
    { title: t("tournament.bots") },
    dialogBody(
      el("p", { class: "prose" }, t("tournament.bots.text")),
      oneLineForm(field, t("tournament.bots.add"), add),
    ),
  );
  dialog.querySelector("input")?.select();
}
