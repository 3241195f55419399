/** Speaks the game to a screen reader: the play politely, and what is asked of me at once. */

/** @import { Event, TableView } from "../core/protocol.d.ts" */

import { t } from "../text/text.js";
import { el, setText } from "../ui/dom.js";
import { narrate } from "./narrator.js";

const LINES_KEPT = 30;
/** News of the room is left to the log, which speaks what is urgent as a toast. */
const SPOKEN = [
  "betting_opened",
  "action_taken",
  "hole_revealed",
  "hand_settled",
  "round_ended",
  "deadline_changed",
  "shoe_retired",
  "rotation_changed",
  "tournament_changed",
  "seat_ready",
];
/** These are spoken of my seats, the one that I back and the dealer, but not of other seats. */
const SPOKEN_IF_MINE = [
  "bet_placed",
  "chips_added",
  "card_dealt",
  "side_bet_settled",
  "insurance_settled",
];

export class Announcer {
  #log = el("div", { role: "log", "aria-live": "polite", "aria-label": t("narrator.label") });
  #call = el("div", { "aria-live": "assertive", "aria-atomic": true });
  element = el("div", { class: "announcer visually-hidden" }, this.#log, this.#call);

  /**
   * @param {Event} event
   * @param {TableView} table after it
   * @param {string} me
   * @param {number | null} backed
   */
  tell(event, table, me, backed) {
    const seat = "seat" in event && event.seat !== null ? table.seats[event.seat] : null;
    const isOthers = seat && seat.player.id !== me && seat !== table.seats[backed ?? -1];
    const isSpoken =
      SPOKEN.includes(event.type) || (!isOthers && SPOKEN_IF_MINE.includes(event.type));
    const line = isSpoken && narrate(event, table, me);
    if (line) this.say(line);
  }

  /** @param {string} line */
  say(line) {
    this.#log.append(el("p", null, line));
    if (this.#log.childElementCount > LINES_KEPT) this.#log.firstElementChild?.remove();
  }

  /** @param {string} text it is spoken only when it changes */
  call(text) {
    setText(this.#call, text);
  }
}
