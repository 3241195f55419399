/** Which sound goes with what. The synthesiser starts on the first gesture, as audio needs one. */

/** @import { Event, TableView } from "../core/protocol.d.ts" */
/** @import { SoundName } from "./synth.js" */

import { getPreference } from "../core/preferences.js";
import { netOf, playedBy } from "./results.js";
import { isFreshShoe } from "./shoe.js";
import { Synth } from "./synth.js";

/** @type {Synth | null} One for the page: a browser allows only a few audio contexts. */
let synth = null;

/** Call within a gesture. The first call is slow, so it is best made while a reply is awaited. */
export function wakeSound() {
  if (getPreference("muted", false)) return;
  synth ??= new Synth();
  synth.wake();
}

/** @param {AbortSignal} signal */
export function wakeSoundOnGesture(signal) {
  for (const gesture of ["click", "keydown"]) addEventListener(gesture, wakeSound, { signal });
  if (navigator.userActivation?.hasBeenActive) wakeSound();
}

/** @param {SoundName | null} name */
export function playSound(name) {
  if (name && !document.hidden && !getPreference("muted", false)) synth?.play(name);
}

/**
 * @param {Event} event
 * @param {TableView} table after it
 * @param {string} viewer
 * @returns {SoundName | null}
 */
export function soundOf(event, table, viewer) {
  /** @param {number} seat */
  const isMine = (seat) => table.seats[seat]?.player.id === viewer;
  switch (event.type) {
    case "card_dealt":
    case "hand_split":
      return "card";
    case "hole_revealed":
      return "flip";
    case "betting_opened":
      return isFreshShoe(table) ? "shuffle" : "sweep";
    case "side_bet_settled":
      return event.result && isMine(event.seat) ? "sideWin" : "chips";
    case "bet_placed":
      return isMine(event.seat) ? null : "chip";
    case "chips_added":
    case "insurance_settled":
      return "chips";
    case "hand_settled":
      return event.outcome === "bust" && isMine(event.seat) ? "bust" : "chips";
    case "tournament_changed":
      return isMine(event.tournament.bettor ?? -1) ? "turn" : null;
    case "offers_opened":
      return event.offers.some(({ seat }) => isMine(seat)) ? "turn" : null;
    case "turn_started": {
      // After a hit the turn only goes on.
      const isNew = table.seats[event.seat]?.hands[event.hand].cards.length === 2;
      return isMine(event.seat) && isNew ? "turn" : null;
    }
    case "round_ended": {
      const played = playedBy(table, viewer);
      if (!played) return null;
      const natural = played.hands.some(({ outcome }) => outcome === "blackjack");
      return natural && netOf(played) > 0 ? "blackjack" : soundOfNet(netOf(played));
    }
    default:
      return null;
  }
}

/**
 * @param {number} net
 * @returns {SoundName}
 */
export function soundOfNet(net) {
  return net > 0 ? "win" : net < 0 ? "lose" : "push";
}
