/** Where the room form starts from. A test holds the rules equal to the server's. */

/** @import { Rules, Settings } from "../../core/protocol.d.ts" */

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
};

/** @type {Record<Rules["preset"], Rules>} */
export const PRESETS = {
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
};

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
  ...PACES.standard,
};
