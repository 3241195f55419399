/** The three kinds of table, where the room form starts from. A test holds them to the server's. */

/** @import { HouseKind, RuleChoice, Rules, Settings } from "../../core/protocol.d.ts" */

/** @type {Rules} */
const online = {
  preset: "online",
  decks: 6,
  penetration: 0,
  dealer_hits_soft_17: true,
  blackjack_pays: "3:2",
  peek: true,
  double_on: "any",
  double_after_split: true,
  max_hands: 3,
  split_tens: "any",
  resplit_aces: false,
  hit_split_aces: false,
  surrender: "late",
  insurance: "half",
  min_bet: 100,
  max_bet: 50_000,
  side_bets: [],
  seats_per_player: 1,
  bet_behind: false,
  turns: "in_order",
};

/** @type {Record<HouseKind, Rules>} */
export const HOUSE_RULES = {
  online,
  casino: {
    ...online,
    preset: "casino",
    penetration: 0.75,
    dealer_hits_soft_17: false,
    max_hands: 4,
    split_tens: "never",
    surrender: "none",
    insurance: "up_to_half",
  },
  party: { ...online, side_bets: ["perfect_pairs", "21+3"], seats_per_player: 3, turns: "at_once" },
};

/** @type {Record<HouseKind, Rules>} Only a room has backers. */
export const ROOM_RULES = { ...HOUSE_RULES, party: { ...HOUSE_RULES.party, bet_behind: true } };

/** @type {Record<HouseKind, Rules>} Everyone has one seat, and nobody waits for a turn. */
export const TOURNAMENT_RULES = {
  online: { ...online, turns: "at_once" },
  casino: { ...HOUSE_RULES.casino, turns: "at_once" },
  party: { ...HOUSE_RULES.party, seats_per_player: 1 },
};

export const KINDS = /** @type {HouseKind[]} */ (Object.keys(HOUSE_RULES));

/**
 * The keys whose values are not as in `base`. The order of a list does not matter.
 * @template {object} Values
 * @param {Values} values
 * @param {object} base
 */
export function differences(values, base) {
  /** @param {unknown} value */
  const plain = (value) => (Array.isArray(value) ? String(value.toSorted()) : value);
  const keys = /** @type {(keyof Values & string)[]} */ (Object.keys(values));
  return keys.filter((key) => plain(values[key]) !== plain(Reflect.get(base, key)));
}

/**
 * A record leaves out the options that are off, as does a node of the release before.
 * @param {Rules} rules
 * @returns {Rules}
 */
export function spelledOut(rules) {
  return { ...online, ...rules };
}

/**
 * The preset and the changes to it, so that no option is named unless it is used.
 * @param {Omit<Rules, "min_bet" | "max_bet">} rules
 * @returns {RuleChoice}
 */
export function choiceOf(rules) {
  const changes = differences(rules, HOUSE_RULES[rules.preset]).map((key) => [key, rules[key]]);
  return { preset: rules.preset, ...Object.fromEntries(changes) };
}

/**
 * The kind that a room's rules are nearest to. They name only their preset, and Party is none.
 * @param {Rules} rules
 * @returns {HouseKind}
 */
export function kindOf(rules) {
  /** @param {HouseKind} kind */
  const distance = (kind) => differences(rules, ROOM_RULES[kind]).length;
  return rules.preset === "online" && distance("party") < distance("online")
    ? "party"
    : rules.preset;
}

export const PACES = {
  quick: { bet_seconds: 8, turn_seconds: 10, pause_seconds: 2 },
  standard: { bet_seconds: 15, turn_seconds: 20, pause_seconds: 3 },
  relaxed: { bet_seconds: 45, turn_seconds: 60, pause_seconds: 5 },
  untimed: { bet_seconds: 600, turn_seconds: 0, pause_seconds: 5 },
};

export const PACE_NAMES = /** @type {(keyof typeof PACES)[]} */ (Object.keys(PACES));

/** @type {Settings} */
export const DEFAULT_SETTINGS = {
  seats: 7,
  listed: false,
  protected: false,
  starting_stack: 100_000,
  rebuy: true,
  coach: true,
  stand_in: "limited",
  rotate_rounds: 0,
  ...PACES.standard,
};
