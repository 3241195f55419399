/** Draws any table and plays its events. It needs no session, so a replay can use it too. */

/** @import { Event, TableView } from "../core/protocol.d.ts" */
/** @import { Notes, Touches } from "./scene/scene.js" */

import { onHiding } from "../core/hidden.js";
import { Playback } from "./playback.js";
import { Scene } from "./scene/scene.js";

/**
 * @typedef {object} FeltOptions
 * @property {TableView} table
 * @property {Partial<Notes>} [notes]
 * @property {Touches} [touches] without them nothing on the felt can be pressed
 * @property {(event: Event, table: TableView) => void} [onStart] not for a skipped event
 * @property {(event: Event, table: TableView) => void} [onShown] for every event, as it lands
 * @property {() => void} [onChange] `table` is another one
 */

/** @type {Notes} */
const NO_NOTES = {
  viewer: null,
  live: false,
  away: [],
  draft: null,
  now: null,
  backers: [],
  backing: null,
  mayBack: false,
};

/**
 * @param {HTMLElement} root is filled, at whatever size it has
 * @param {FeltOptions} options
 */
export function createFelt(root, options) {
  const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  const scene = new Scene(root, options.touches);
  /** @type {Notes} */
  let notes = { ...NO_NOTES, ...options.notes };
  // Cards and chips are where `placed` has them. Figures wait for them, and are those of `landed`.
  let placed = options.table;
  let landed = options.table;
  let skipped = false;

  /** @param {boolean} moving */
  const draw = (moving) => scene.draw({ placed, landed, notes, moving });

  const playback = new Playback(options.table, {
    still: () => reducedMotion.matches,
    isFollowed: (table, seat) =>
      table.seats[seat]?.player.id === notes.viewer || notes.backing?.seat === seat,
    start({ event, table, flight, fleeting }) {
      if (fleeting) return;
      drawSkipped();
      const before = placed;
      placed = table;
      if (!flight) landed = table;
      if (event) scene.prepare(event, before, !reducedMotion.matches);
      draw(true);
      if (!event) return;
      if (!reducedMotion.matches) scene.animate(event, before);
      options.onStart?.(event, table);
    },
    land({ event, table, flight, fleeting, overtaken }, wasSkipped) {
      if (wasSkipped) {
        placed = landed = table;
        skipped = true;
      } else if (overtaken) {
        landed = table;
      } else if (!fleeting) {
        landed = table;
        if (flight) draw(true);
        options.onChange?.();
      }
      if (event) options.onShown?.(event, table);
    },
  });

  /** However many events were skipped, the felt is drawn once. */
  function drawSkipped() {
    if (!skipped) return;
    skipped = false;
    scene.stopMotion();
    draw(false);
    options.onChange?.();
  }

  function catchUp() {
    playback.skip();
    drawSkipped();
  }

  // It also makes the first drawing, once the controls have taken their room.
  const resizing = new ResizeObserver(([{ contentRect }]) => {
    scene.resize(contentRect);
    draw(false);
  });
  resizing.observe(root);
  const listening = new AbortController();
  document.addEventListener("visibilitychange", catchUp, { signal: listening.signal });
  const stopHiding = onHiding(() => draw(true));

  return {
    /** The table as the screen shows it, which may be behind the latest. */
    get table() {
      return landed;
    },

    /**
     * Shows a table at once, with no motion.
     * @param {TableView} table
     */
    show(table) {
      playback.skip();
      placed = landed = table;
      skipped = true;
      drawSkipped();
      playback.follow(table);
    },

    /**
     * Shows a table after the events that are still to be played.
     * @param {TableView} table
     */
    follow(table) {
      playback.follow(table);
    },

    /** @param {Event[]} events those that follow the last table or events given */
    play(events) {
      playback.play(events, document.hidden);
      drawSkipped();
    },

    /** @param {Partial<Notes>} changes */
    note(changes) {
      const last = notes;
      notes = { ...notes, ...changes };
      if (notes.now !== last.now || JSON.stringify(notes) !== JSON.stringify(last)) draw(true);
    },

    /**
     * Throws the top chip of my bet from an element.
     * @param {Element} source
     */
    tossChip(source) {
      if (!reducedMotion.matches) scene.tossChip(source);
    },

    destroy() {
      listening.abort();
      stopHiding();
      resizing.disconnect();
      playback.skip();
      scene.destroy();
    },
  };
}
