/** Which sound goes with what. The synthesiser starts on the first gesture, as audio needs one. */

/** @import { Event, TableView } from "../core/protocol.d.ts" */
/** @import { SoundName } from "./synth.js" */

import { getPreference } from "../core/preferences.js";
import { seatOf } from "../core/view.js";
import { netOf } from "./results.js";
import { Synth } from "./synth.js";

/** @type {Synth | null} One for the page: a browser allows only a few audio contexts. */
let synth = null;

/** @param {AbortSignal} signal */
export function wakeSoundOnGesture(signal) {
  const wake = () => {
    if (getPreference("muted", false)) return;
    synth ??= new Synth();
    synth.wake();
  };
  for (const gesture of ["click", "keydown"]) addEventListener(gesture, wake, { signal });
  if (navigator.userActivation?.hasBeenActive) wake();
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
  const own = seatOf(table, viewer);
  /** @param {number} seat */
  const isMine = (seat) => own !== null && table.seats[seat] === own;
  switch (event.type) {
    case "card_dealt":
    case "hand_split":
      return "card";
    case "hole_revealed":
      return "flip";
    case "betting_opened":
      return "sweep";
    case "bet_placed":
      return isMine(event.seat) ? null : "chip";
    case "chips_added":
    case "insurance_settled":
      return "chips";
    case "hand_settled":
      return event.outcome === "bust" && isMine(event.seat) ? "bust" : "chips";
    case "offers_opened":
      return event.offers.some(({ seat }) => isMine(seat)) ? "turn" : null;
    case "turn_started":
      // After a hit the turn only goes on.
      return isMine(event.seat) && own?.hands[event.hand].cards.length === 2 ? "turn" : null;
    case "round_ended":
      if (!own?.hands.length) return null;
      if (own.hands[0].outcome === "blackjack") return "blackjack";
      return netOf(own) > 0 ? "win" : netOf(own) < 0 ? "lose" : "push";
    default:
      return null;
  }
}
