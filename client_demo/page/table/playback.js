/** Paces a table's events, so that each is seen. No DOM: the felt draws what it is told. */

/** @import { Event, TableView } from "../core/protocol.d.ts" */

import { applyEvent, isAtOnce } from "../core/view.js";
import { betweenFrames } from "./between-frames.js";

/**
 * @typedef {object} Step
 * @property {Event | null} event null takes up a snapshot
 * @property {TableView} table after the event
 * @property {number} lead milliseconds before it starts
 * @property {number} flight milliseconds from its start until it lands
 * @property {boolean} follows it is timed from the last step's start, not from its landing
 * @property {boolean} [fleeting] the next step undoes it at once, so it need not be drawn
 * @property {boolean} [overtaken] another card lands right after it, and one drawing shows both
 *
 * @typedef {object} Stage
 * @property {(step: Step) => void} start cards and chips set off; a skipped step has no start
 * @property {(step: Step, skipped: boolean) => void} land totals and stacks change
 * @property {() => boolean} still motion is not wanted
 * @property {(table: TableView, seat: number) => boolean} isFollowed it is mine, or I bet behind it
 */

export const CARD_FLIGHT_MS = 280;
export const FLIP_MS = 400;
export const PAYOUT_MS = 760;
const COLLECT_MS = 420;
const CARD_GAP_MS = 120;
const DEALER_DRAW_MS = 650;
const DEAL_PAUSE_MS = 50;
const RESULT_SEEN_MS = 1800;
/** With more than this still to show when more cards come, the table has moved on without us. */
const BACKLOG_MS = 4000;

export class Playback {
  /** @type {Step[]} */
  #waiting = [];
  /** @type {Step[]} */
  #flying = [];
  /** A skip ends every wait that began before it. */
  #skips = 0;
  #leading = false;
  #resultShownAt = -Infinity;
  #latest;
  #stage;

  /**
   * @param {TableView} table
   * @param {Stage} stage
   */
  constructor(table, stage) {
    this.#latest = table;
    this.#stage = stage;
  }

  /**
   * @param {Event[]} events
   * @param {boolean} unseen nobody looks, so they are skipped
   */
  play(events, unseen) {
    const before = this.#latest;
    const steps = events.map((event, index) => {
      this.#latest = applyEvent(this.#latest, event);
      const timing = this.#stage.still()
        ? AT_ONCE
        : timingOf(event, events[index - 1], this.#latest);
      return { event, table: this.#latest, ...timing };
    });
    if (!this.#stage.still()) spreadDeal(steps);
    if (decideTogether(before, this.#latest)) this.#letOthersOverlap(steps);
    const behind = this.#waiting.reduce(
      (sum, step) => sum + step.lead + (step.follows ? 0 : step.flight),
      0,
    );
    const roundBehind = [this.#waiting, steps].every((some) =>
      some.some(({ event }) => event?.type === "betting_opened"),
    );
    if (roundBehind || (behind > BACKLOG_MS && steps.some((step) => step.flight))) this.skip();
    this.#waiting.push(...steps);
    if (unseen) this.skip();
    else this.#advance();
  }

  /**
   * Takes up a snapshot once all that came before it has been shown.
   * @param {TableView} table
   */
  follow(table) {
    this.#latest = table;
    this.#waiting.push({ event: null, table, ...AT_ONCE });
    this.#advance();
  }

  /** Lands everything now. */
  skip() {
    this.#skips++;
    this.#leading = false;
    this.#resultShownAt = -Infinity;
    for (const step of [...this.#flying.splice(0), ...this.#waiting.splice(0)]) {
      this.#stage.land(step, true);
    }
  }

  /**
   * Others' cards and chips still fly, but nothing waits for them to land. So however many people
   * press at once, my own card is never in a queue behind theirs.
   * @param {(Step & { event: Event })[]} steps
   */
  #letOthersOverlap(steps) {
    for (const step of steps) {
      const seat = "seat" in step.event ? step.event.seat : null;
      if (seat !== null && !this.#stage.isFollowed(step.table, seat)) Object.assign(step, AT_ONCE);
    }
  }

  #advance() {
    while (!this.#leading && this.#waiting.length) {
      const step = this.#waiting[0];
      if (this.#flying.length && !step.follows) return;
      const held = clearsResult(step.event);
      const lead = held ? this.#resultShownAt + RESULT_SEEN_MS - performance.now() : step.lead;
      if (lead <= 0) {
        this.#start();
        continue;
      }
      this.#leading = true;
      this.#after(lead, () => {
        this.#leading = false;
        this.#start();
      });
    }
  }

  #start() {
    const [step] = this.#waiting.splice(0, 1);
    if (step.event?.type === "round_ended") this.#resultShownAt = performance.now();
    this.#stage.start(step);
    if (!step.flight) return this.#stage.land(step, false);
    this.#flying.push(step);
    this.#after(step.flight, () => this.#stage.land(this.#flying.splice(0, 1)[0], false));
  }

  /**
   * @param {number} delay
   * @param {() => void} action
   */
  #after(delay, action) {
    const skips = this.#skips;
    betweenFrames(delay, () => {
      if (skips !== this.#skips) return;
      action();
      this.#advance();
    });
  }
}

/**
 * Whoever is out of a tournament leaves with their cards.
 * @param {Event | null} event
 */
function clearsResult(event) {
  return (
    event?.type === "betting_opened" || (event?.type === "seat_left" && event.reason === "out")
  );
}

const AT_ONCE = { lead: 0, flight: 0, follows: false };

/**
 * A deal changes the felt, the cards and the controls, which is more than a slow phone can draw in
 * one frame. These pauses are too short to be felt, and give each change a frame of its own.
 * @param {Step[]} steps
 */
function spreadDeal(steps) {
  const at = steps.findIndex(({ event }) => event?.type === "round_started");
  if (at < 0) return;
  const [ready, started, firstCard] = [at - 1, at, at + 1].map((place) => steps[place]);
  if (ready?.event?.type === "seat_ready") ready.fleeting = true;
  Object.assign(started, { lead: DEAL_PAUSE_MS, flight: started.flight - 2 * DEAL_PAUSE_MS });
  if (firstCard) firstCard.lead = DEAL_PAUSE_MS;
  steps.forEach((step, place) => {
    step.overtaken = step.event?.type === "card_dealt" && steps[place + 1]?.follows;
  });
  const asking = steps.find(
    ({ event }) => event?.type === "turn_started" || event?.type === "offers_opened",
  );
  if (asking) Object.assign(asking, { lead: DEAL_PAUSE_MS, flight: DEAL_PAUSE_MS });
}

/**
 * Whether players were deciding at once before an update, and are still at it afterwards.
 * @param {TableView} before
 * @param {TableView} after
 */
function decideTogether(before, after) {
  const stillOpen = /** @type {const} */ (["turns", "offers"]).some(
    (kind) => before[kind].length && after[kind].length,
  );
  return isAtOnce(before) && stillOpen;
}

/**
 * @param {Event} event
 * @param {Event | undefined} previous in the same update
 * @param {TableView} table after the event
 */
function timingOf(event, previous, table) {
  const follows = previous?.type === event.type;
  switch (event.type) {
    case "card_dealt":
      if (event.seat === null && table.dealer.cards.length > 2) {
        return { lead: DEALER_DRAW_MS - CARD_FLIGHT_MS, flight: CARD_FLIGHT_MS, follows: false };
      }
      return { lead: follows ? CARD_GAP_MS : 0, flight: CARD_FLIGHT_MS, follows };
    case "round_started":
    case "hand_split":
      return { ...AT_ONCE, flight: 260 };
    case "hole_revealed":
      return { ...AT_ONCE, lead: 250, flight: FLIP_MS };
    case "side_bet_settled":
      return { lead: follows ? 60 : 200, flight: event.result ? PAYOUT_MS : COLLECT_MS, follows };
    case "hand_settled":
    case "insurance_settled":
      return { lead: follows ? 80 : 280, flight: PAYOUT_MS, follows };
    default:
      return AT_ONCE;
  }
}
