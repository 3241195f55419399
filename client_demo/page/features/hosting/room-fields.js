/** A control for every rule and setting, in plain words. */

/** @import { Control } from "../../ui/forms.js" */
/** @import { Rules, Settings, SideBet } from "../../core/protocol.d.ts" */

import { sideBetName } from "../../core/words.js";
import { listed } from "../../text/formats.js";
import { t } from "../../text/text.js";
import {
  dollarsField,
  numberField,
  selectField,
  switchField,
  tilesField,
} from "../../ui/fields.js";
import { textField } from "../../ui/forms.js";
import { HOUSE_RULES, KINDS, PACES } from "./presets.js";

/**
 * @template Values
 * @typedef {{ [Key in keyof Values]: Control<Values[Key]> }} Controls
 */

const PENETRATIONS = [0, 0.25, 0.5, 0.65, 0.75, 0.85];
const ROTATIONS = [0, 1, 3, 5, 10, 20];
const LONGEST_CLOCK = 600;
const YES_AND_NO = [true, false];

/** @param {number} last */
export function upTo(last, first = 1) {
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}

/** @param {string} partyHint */
export function kindField(partyHint) {
  const tiles = KINDS.map((value) => ({
    value,
    label: t(`kind.${value}`),
    hint: value === "party" ? partyHint : t(`kind.${value}.hint`),
  }));
  const field = tilesField(t("form.kind"), tiles);
  field.element.classList.add("table-kinds");
  return field;
}

/** @param {(keyof typeof PACES)[]} paces */
export function paceField(paces) {
  const tiles = paces.map((value) => {
    const seconds = PACES[value].turn_seconds;
    const hint = seconds ? t("form.pace.hint", { seconds }) : t("form.pace.untimed.hint");
    return { value, label: t(`form.pace.${value}`), hint };
  });
  return tilesField(t("form.pace"), tiles);
}

/** @returns {Controls<Pick<Rules, "min_bet" | "max_bet">>} */
export function limitFields() {
  return { min_bet: dollarsField(t("form.minBet")), max_bet: dollarsField(t("form.maxBet")) };
}

/** @returns {Controls<Omit<Rules, "preset" | "min_bet" | "max_bet">>} */
export function ruleFields() {
  return {
    side_bets: sideBetsField(),
    seats_per_player: selectField(t("form.seatsEach"), upTo(3), (count) =>
      t("form.seatsEach.count", { count }),
    ),
    turns: selectField(t("form.turns"), ["in_order", "at_once"], (turns) =>
      t(`form.turns.${turns}`),
    ),
    bet_behind: selectField(t("form.betBehind"), [false, true], (allowed) =>
      t(allowed ? "form.betBehind.yes" : "form.betBehind.no"),
    ),
    blackjack_pays: selectField(t("form.pays"), ["3:2", "6:5", "1:1", "2:1"], (odds) =>
      t(`form.pays.${odds}`),
    ),
    decks: selectField(t("form.decks"), upTo(8), (count) => t("form.decks.count", { count })),
    penetration: selectField(t("form.shuffle"), PENETRATIONS, (share) =>
      share
        ? t("form.shuffle.atShare", { percent: Math.round(share * 100) })
        : t("form.shuffle.everyRound"),
    ),
    dealer_hits_soft_17: selectField(t("form.soft17"), YES_AND_NO, (hits) =>
      t(hits ? "form.soft17.hits" : "form.soft17.stands"),
    ),
    peek: selectField(t("form.peek"), YES_AND_NO, (peeks) =>
      t(peeks ? "form.peek.first" : "form.peek.last"),
    ),
    insurance: selectField(t("form.insurance"), ["half", "up_to_half", "none"], (rule) =>
      t(`form.insurance.${rule}`),
    ),
    surrender: selectField(t("form.surrender"), ["late", "early", "none"], (rule) =>
      t(`form.surrender.${rule}`),
    ),
    double_on: selectField(t("form.doubleOn"), ["any", "9-11", "10-11"], (rule) =>
      t(`form.doubleOn.${rule}`),
    ),
    max_hands: selectField(t("form.split"), upTo(4), (hands) =>
      hands > 1 ? t("form.split.upTo", { hands }) : t("form.split.never"),
    ),
    split_tens: selectField(t("form.splitTens"), ["any", "same_rank", "never"], (rule) =>
      t(`form.splitTens.${rule}`),
    ),
    double_after_split: switchField(t("form.doubleAfterSplit")),
    resplit_aces: switchField(t("form.resplitAces")),
    hit_split_aces: switchField(t("form.hitSplitAces"), t("form.hitSplitAces.hint")),
  };
}

/** @returns {Control<SideBet[]>} */
function sideBetsField() {
  const all = HOUSE_RULES.party.side_bets;
  const choices = [[], ...all.map((kind) => [kind]), all];
  const { element, get, set } = selectField(t("form.sideBets"), [...choices.keys()], (at) =>
    at ? listed(choices[at].map(sideBetName)) : t("form.sideBets.none"),
  );
  return {
    element,
    get: () => choices[get()],
    set(kinds) {
      const inOrder = String(all.filter((kind) => kinds.includes(kind)));
      set(choices.findIndex((choice) => String(choice) === inOrder));
    },
  };
}

/** @param {string | false} [placeholder] */
export function passwordField(placeholder) {
  return textField(t("form.password"), {
    maxlength: 128,
    autocapitalize: "none",
    spellcheck: "false",
    placeholder,
  });
}

/**
 * @param {string} betClockHint
 * @returns {Controls<typeof PACES.standard>}
 */
export function clockFields(betClockHint) {
  return {
    bet_seconds: numberField(t("form.betSeconds"), 1, LONGEST_CLOCK, { hint: betClockHint }),
    turn_seconds: numberField(t("form.turnSeconds"), 0, LONGEST_CLOCK, {
      hint: t("form.turnSeconds.hint"),
    }),
    pause_seconds: numberField(t("form.pauseSeconds"), 0, LONGEST_CLOCK, {
      hint: t("form.pauseSeconds.hint"),
    }),
  };
}

/** @returns {Controls<Omit<Settings, keyof typeof PACES.standard>>} */
export function settingFields() {
  return {
    starting_stack: dollarsField(t("form.startingStack")),
    seats: selectField(t("form.seats"), upTo(7), String),
    listed: switchField(t("form.listed"), t("form.listed.hint")),
    protected: switchField(t("form.protected"), t("form.protected.hint")),
    rebuy: switchField(t("form.rebuy"), t("form.rebuy.hint")),
    coach: switchField(t("form.coach"), t("form.coach.hint")),
    rotate_rounds: selectField(t("form.rotate"), ROTATIONS, (count) =>
      count ? t("form.rotate.every", { count }) : t("form.rotate.never"),
    ),
    stand_in: selectField(t("form.standIn"), ["limited", "full", "none"], (powers) =>
      t(`form.standIn.${/** @type {"limited" | "full" | "none"} */ (powers)}`),
    ),
  };
}

/**
 * @template {object} Values
 * @param {Controls<Values>} controls
 */
export function readAll(controls) {
  const entries = Object.entries(controls).map(([key, control]) => [key, control.get()]);
  return /** @type {Values} */ (Object.fromEntries(entries));
}

/**
 * @template {object} Values
 * @param {Controls<Values>} controls
 * @param {NoInfer<Values>} values
 */
export function writeAll(controls, values) {
  for (const key in controls) controls[key].set(values[key]);
}
