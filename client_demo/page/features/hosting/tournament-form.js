/** The form that opens a tournament. Every default can be accepted. */

/** @import { Session } from "../../core/session.js" */

import { onLanguage } from "../../core/language.js";
import { navigate, tablePath } from "../../core/router.js";
import { t } from "../../text/text.js";
import { dialogActions, dialogBody, openDialog } from "../../ui/dialog.js";
import { el, setText } from "../../ui/dom.js";
import { dollarsField, numberField, selectField, switchField } from "../../ui/fields.js";
import { form, Mistake, textField } from "../../ui/forms.js";
import { offerRecoveryKey } from "../profile/recovery.js";
import { estimateMinutes } from "./duration.js";
import { gameChoices, grid, unlessMistaken } from "./game-choices.js";
import { sayWhenToRetry } from "./opening.js";
import { choiceOf, DEFAULT_SETTINGS, TOURNAMENT_RULES } from "./presets.js";
import { passwordField, readAll, upTo, writeAll } from "./room-fields.js";

const DEFAULT_LENGTH = { rounds: 20, final_rounds: 10, minutes: null };

/** @type {(() => void) | null} Opens the form as it was left. */
let openDraft = null;

// Its words are those of the language that it was made in.
onLanguage(() => {
  openDraft = null;
});

/** @param {Session} session */
export function openTournamentForm(session) {
  openDraft ??= createForm(session);
  openDraft();
}

/**
 * @param {Session} session
 * @returns {() => void} opens it
 */
function createForm(session) {
  const start = { rules: TOURNAMENT_RULES.online, settings: { ...DEFAULT_SETTINGS, coach: false } };
  const name = textField(t("form.tournament.name"), {
    maxlength: 48,
    placeholder: t("form.tournament.name.example"),
  });
  const length = lengthFields();
  const game = gameChoices(session, start, {
    kinds: TOURNAMENT_RULES,
    partyHint: t("kind.party.hint.tournament"),
    // Without a timer, one guest who has wandered off would hold up the final for everyone.
    paces: ["quick", "standard", "relaxed"],
    betClockHint: t("form.tournament.betSeconds.hint"),
    fixed: ["seats_per_player", "bet_behind"],
  });
  const settings = {
    starting_stack: dollarsField(t("form.startingStack")),
    seats: selectField(t("form.tournament.seats"), upTo(7), String),
    coach: switchField(t("form.coach"), t("form.coach.hint")),
  };
  const isProtected = switchField(t("form.protected"), t("form.protected.hint"));
  const password = passwordField();
  const estimate = estimateMeter();

  function reflect() {
    game.reflect();
    password.element.hidden = !isProtected.get();
    estimate.show(
      unlessMistaken(() => {
        const { rounds, final_rounds: finalRounds, minutes } = readAll(length);
        const pace = { seats: settings.seats.get(), ...game.readClocks() };
        const turns = game.readTurns();
        return estimateMinutes({ rounds, finalRounds, minutes, turns, settings: pace });
      }),
    );
  }

  function readPassword() {
    if (!isProtected.get()) return undefined;
    if (password.get()) return password.get();
    throw new Mistake(t("form.mistake.noPassword"), password.element);
  }

  async function submit() {
    const howLong = readAll(length);
    const rules = game.readRules(settings.starting_stack);
    const { tournament } = await session
      .request("create_tournament", {
        name: name.get().trim() || undefined,
        ...howLong,
        // A tournament's own default for `turns` is not its preset's.
        rules: { ...choiceOf(rules), turns: rules.turns },
        settings: { ...readAll(settings), ...game.readClocks(), password: readPassword() },
      })
      .catch(sayWhenToRetry);
    openDraft = null;
    await navigate(tablePath(tournament));
    offerRecoveryKey(session);
  }

  writeAll(length, DEFAULT_LENGTH);
  writeAll(settings, start.settings);
  reflect();

  const fields = dialogBody(
    el("p", { class: "prose" }, t("form.tournament.lead")),
    name.element,
    grid("figures tournament-length", Object.values(length)),
    game.pace,
    game.kind,
    grid("figures", [settings.starting_stack, ...game.limits, settings.seats]),
    grid("switches", [isProtected, settings.coach, password]),
    game.folds,
    game.edge,
  );
  const content = form({ class: "dialog-form", oninput: reflect }, submit, (problem) => [
    fields,
    dialogActions(
      problem,
      estimate.element,
      el("button", { class: "button primary" }, t("form.tournament.submit")),
    ),
  ]);
  return () => {
    openDialog({ title: t("lobby.hostTournament"), kind: "wide", staysOpen: true }, content);
  };
}

function lengthFields() {
  const minutes = numberField(t("form.tournament.minutes"), 1, 1440, {
    hint: t("form.tournament.minutes.hint"),
    placeholder: t("form.tournament.minutes.none"),
  });
  return {
    rounds: numberField(t("form.tournament.rounds"), 1, 200, {
      hint: t("form.tournament.rounds.hint"),
    }),
    final_rounds: numberField(t("form.tournament.finalRounds"), 0, 50, {
      hint: t("form.tournament.finalRounds.hint"),
    }),
    minutes: { ...minutes, get: () => (minutes.isEmpty() ? null : minutes.get()) },
  };
}

function estimateMeter() {
  const [total, parts] = [el("strong"), el("small")];
  return {
    element: el("p", { class: "estimate", role: "status" }, total, " ", parts),
    /** @param {{ qualifying: number, final: number } | null} minutes */
    show(minutes) {
      if (!minutes) {
        setText(total, t("form.estimate.unknown"));
        return setText(parts, t("form.estimate.unknown.hint"));
      }
      const count = minutes.qualifying + minutes.final;
      const halfHours = Math.round(count / 30);
      setText(
        total,
        count < 120
          ? t("form.estimate.minutes", { count })
          : t("form.estimate.hours", { hours: halfHours / 2 }),
      );
      setText(
        parts,
        minutes.final ? t("form.estimate.parts", minutes) : t("form.estimate.noFinal"),
      );
    },
  };
}
