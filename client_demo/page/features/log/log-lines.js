/** Which events the log has a line for, and how each line looks. */

/** @import { Event, Rules } from "../../core/protocol.d.ts" */

import { rulesInWords } from "../../core/words.js";
import { t } from "../../text/text.js";

/**
 * The class of the event's line, or null for an event that the log leaves out.
 * @param {Event} event
 */
export function kindOfLine(event) {
  switch (event.type) {
    case "seat_taken":
    case "seat_left":
    case "seat_sat_out":
    case "seat_came_back":
    case "seat_renamed":
    case "host_acted":
    case "host_changed":
    case "rotation_changed":
    case "night_ended":
      return "room-news";
    case "chips_added":
      return ["rebuy", "new_night"].includes(event.reason) ? "room-news" : null;
    case "round_started":
      return "round";
    case "card_dealt":
      return event.seat === null ? "play" : null;
    case "offer_answered":
      return event.insurance ? "play" : null;
    case "tournament_changed":
    case "seat_ready":
    case "action_taken":
    case "hole_revealed":
    case "shoe_retired":
      return "play";
    case "side_bet_settled":
    case "insurance_settled":
    case "hand_settled":
      return kindOfResult(event.net);
    default:
      return null;
  }
}

/** @param {number} net */
export function kindOfResult(net) {
  return net > 0 ? "won" : net < 0 ? "lost" : "play";
}

/**
 * Whether I should hear of it even with the log shut.
 * @param {Event} event
 * @param {string} me
 */
export function isUrgent(event, me) {
  if (event.type === "host_changed") return event.host.id === me || event.previous === me;
  if (event.type !== "host_acted" || event.host.id === me) return false;
  // New rules are named when they come into force, and a night's winner when it ends.
  const isMinor = ["add_bot", "change_rules", "deal_now", "end_night"].includes(event.action);
  return event.player ? event.player.id === me : !isMinor;
}

/**
 * What to say when a host's change comes into force, so that nobody bets by the old rules.
 * @param {Rules} before
 * @param {Rules} after
 */
export function newRulesLine(before, after) {
  const words = rulesInWords(after);
  const names = /** @type {(keyof typeof words)[]} */ (Object.keys(words));
  const changed = names
    .filter((name) => String(before[name]) !== String(after[name]))
    .map((name) => words[name]);
  // Both limits have the same words.
  return changed.length ? t("log.newRules", { rules: [...new Set(changed)].join(" · ") }) : null;
}
