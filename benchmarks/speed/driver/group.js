import { Table } from "./table.js";
import { inParallel, now, sleep } from "./time.js";

const ACTIONS_IN_A_ROUND = 26;
const AT_ONCE = 50;

/** Tables that play at one pace, and are counted together. */
export class Group {
  tables = [];
  starts = [];
  latencies = [];
  /** Each spell of play has its own, so that a table which sleeps through a stop stays stopped. */
  #spell = { isOver: true };

  open(Link, ports, count, seats) {
    return inParallel(count, AT_ONCE, async () => {
      const table = new Table();
      await table.open(Link, ports);
      await table.seat(seats);
      this.add(table);
    });
  }

  add(table) {
    table.tally = this;
    this.tables.push(table);
  }

  each(job) {
    return inParallel(this.tables.length, AT_ONCE, (at) => job(this.tables[at], at));
  }

  /** Or a short paced run would see nothing but bets, which are the cheapest actions. */
  scatter() {
    return this.each(async (table, at) => {
      for (let left = at % ACTIONS_IN_A_ROUND; left > 0; left--) await table.act();
    });
  }

  /**
   * `rate` is in actions a second for each table. Without one they play flat out. `move` names the
   * method of a table that makes one.
   */
  play(rate, move = "act") {
    this.#spell = { isOver: false };
    for (const table of this.tables) {
      if (rate) this.#paced(table, move, 1000 / rate, this.#spell);
      else this.#flatOut(table, move, this.#spell);
    }
  }

  async stop() {
    this.#spell.isOver = true;
    await Promise.all(this.tables.map((table) => table.lastAction));
  }

  count(startedAt, latency) {
    this.starts.push(startedAt);
    this.latencies.push(latency);
  }

  async #flatOut(table, move, spell) {
    while (!spell.isOver) await table[move](now());
  }

  async #paced(table, move, period, spell) {
    for (let due = now() + Math.random() * period; ; due += (0.5 + Math.random()) * period) {
      // An action that a slow answer held up is timed from when it was due.
      const heldUp = due <= now();
      if (!heldUp) await sleep(due - now());
      if (spell.isOver) return;
      await table[move](heldUp ? due : now());
    }
  }
}
