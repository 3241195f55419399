/** A control for every rule and setting, in plain words. */

/** @import { Control } from "../../ui/forms.js" */
/** @import { Rules, Settings } from "../../core/protocol.d.ts" */

import { counted } from "../../core/words.js";
import {
  dollarsField,
  secondsField,
  selectField,
  switchField,
  tilesField,
} from "../../ui/fields.js";
import { PACES } from "./presets.js";

/**
 * @template Values
 * @typedef {{ [Key in keyof Values]: Control<Values[Key]> }} Controls
 */

/**
 * @template {string} Value
 * @param {string} label
 * @param {Record<Value, string>} words
 */
function oneOf(label, words) {
  return selectField(label, /** @type {Value[]} */ (Object.keys(words)), (value) => words[value]);
}

/**
 * @param {string} label
 * @param {string} yes
 * @param {string} no
 * @returns {Control<boolean>}
 */
function either(label, yes, no) {
  return selectField(label, [true, false], (value) => (value ? yes : no));
}

/** @param {number} last */
export function upTo(last, first = 1) {
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}

export function presetField() {
  return tilesField("Rules", [
    {
      value: "online",
      label: "Online",
      hint: "Shuffled every round, dealer hits soft 17, late surrender",
    },
    {
      value: "casino",
      label: "Casino",
      hint: "Dealt from a shoe, dealer stands on 17, no surrender",
    },
  ]);
}

export function paceField() {
  /** @param {keyof typeof PACES} pace */
  const turns = (pace) => `${PACES[pace].turn_seconds} s a turn`;
  return tilesField("Pace", [
    { value: "quick", label: "Quick", hint: turns("quick") },
    { value: "standard", label: "Standard", hint: turns("standard") },
    { value: "relaxed", label: "Relaxed", hint: turns("relaxed") },
    { value: "untimed", label: "No timer", hint: "Take your time" },
  ]);
}

/** @returns {Controls<Pick<Rules, "min_bet" | "max_bet">>} */
export function limitFields() {
  return { min_bet: dollarsField("Minimum bet"), max_bet: dollarsField("Maximum bet") };
}

/** @returns {Controls<Omit<Rules, "preset" | "min_bet" | "max_bet">>} */
export function ruleFields() {
  return {
    blackjack_pays: oneOf("Blackjack pays", {
      "3:2": "3 to 2",
      "6:5": "6 to 5",
      "1:1": "1 to 1",
      "2:1": "2 to 1",
    }),
    decks: selectField("Decks", upTo(8), (decks) => counted(decks, "deck")),
    penetration: selectField(
      "Shuffle",
      [0, 0.25, 0.5, 0.65, 0.75, 0.85],
      (/** @type {number} */ share) =>
        share ? `Once ${Math.round(share * 100)}% is dealt` : "After every round",
    ),
    dealer_hits_soft_17: either("On a soft 17 the dealer", "Hits", "Stands"),
    peek: either("Dealer checks for blackjack", "Before anyone plays", "Only at the end"),
    insurance: oneOf("Insurance", {
      half: "Exactly half the bet",
      up_to_half: "Up to half the bet",
      none: "Not offered",
    }),
    surrender: oneOf("Surrender", {
      late: "Late: after the check",
      early: "Early: before the check",
      none: "Not allowed",
    }),
    double_on: oneOf("Double on", {
      any: "Any two cards",
      "9-11": "9, 10 or 11",
      "10-11": "10 or 11",
    }),
    max_hands: selectField("Splitting", upTo(4), (hands) =>
      hands > 1 ? `Up to ${hands} hands` : "Not allowed",
    ),
    split_tens: oneOf("Splitting tens", {
      any: "Any two, such as K and 10",
      same_rank: "Same rank only",
      never: "Not allowed",
    }),
    double_after_split: switchField("Double after a split"),
    resplit_aces: switchField("Split aces again"),
    hit_split_aces: switchField("Hit split aces", "Otherwise each gets one card"),
  };
}

/** @returns {Controls<typeof PACES.standard>} */
export function clockFields() {
  return {
    bet_seconds: secondsField("Seconds to bet", 1, "From the first Deal"),
    turn_seconds: secondsField("Seconds a turn", 0, "0 shows no timer"),
    pause_seconds: secondsField("Seconds between rounds", 0, "To see the results"),
  };
}

/** @returns {Controls<Omit<Settings, keyof typeof PACES.standard>>} */
export function settingFields() {
  return {
    starting_stack: dollarsField("Starting chips"),
    seats: selectField("Seats", upTo(7), String),
    listed: switchField("Show in the lobby", "Anyone can find it there"),
    protected: switchField("Ask for a password", "The link alone is not enough"),
    rebuy: switchField("Allow rebuys", "Whoever runs out can start again"),
    coach: switchField("Allow the coach", "Players may ask for the best move"),
    stand_in: oneOf(
      "While you are away, a guest may",
      /** @type {Record<string, string>} */ ({
        limited: "Only keep play going",
        full: "Do all but close the room",
        none: "Not stand in for you",
      }),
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
