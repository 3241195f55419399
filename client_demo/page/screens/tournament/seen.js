/** The felt runs behind the server. This follows what it has shown, so that nothing spoils a hand. */

/** @import { Lifetime } from "../../core/lifetime.js" */
/** @import { Event, TableView } from "../../core/protocol.d.ts" */
/** @import { Session } from "../../core/session.js" */

import { Emitter } from "../../core/emitter.js";
import { pause } from "../../core/retry.js";

const RESULT_SEEN_MS = 2500;
/** A clock may be running at the next table. */
const LONGEST_WAIT_MS = 7000;

/** @typedef {{ changed: TableView }} Events */

/** @extends {Emitter<Events>} */
export class Seen extends Emitter {
  /** @type {TableView | null} */
  table = null;
  /** @type {Event | undefined} The last that came, until it has been shown. */
  #awaited;
  #resultAt = -Infinity;

  /**
   * @param {HTMLElement} screen hears the felt's "shown"
   * @param {Session} session
   * @param {Lifetime} lifetime
   */
  constructor(screen, session, lifetime) {
    super();
    lifetime.add(
      session.on("update", ({ events }) => {
        this.#awaited = events.at(-1) ?? this.#awaited;
      }),
      session.on("snapshot", ({ table, reason }) => {
        if (reason !== "changed") this.#awaited = undefined;
        if (!this.#awaited) this.#show(table);
      }),
    );
    lifetime.listen(screen, "shown", ({ detail: { event, table } }) => {
      if (event.type === "round_ended") this.#resultAt = performance.now();
      if (event === this.#awaited) this.#awaited = undefined;
      this.#show(table);
    });
  }

  /** Whether the felt has still to show a round that the standings may already count. */
  get isBehind() {
    return this.#awaited !== undefined && this.table?.phase === "playing";
  }

  /** Resolves once the last cards have landed, and their result has stood for a moment. */
  async finish() {
    if (document.hidden) return;
    const landed = new Promise((resolve) => {
      if (!this.#awaited) resolve(null);
      else this.on("changed", () => this.#awaited || resolve(null));
    });
    const read = landed.then(() => pause(this.#resultAt + RESULT_SEEN_MS - performance.now()));
    await Promise.race([read, pause(LONGEST_WAIT_MS)]);
  }

  /** @param {TableView} table */
  #show(table) {
    this.table = table;
    this.emit("changed", table);
  }
}
