import { Table } from "./table.js";
import { inParallel, now, sleep } from "./time.js";

const ACTIONS_IN_A_ROUND = 26;
const AT_ONCE = 50;

/** Tables that play at one pace, and are counted together. */
export class Group {
  tables = [];
  starts = [];
  latencies = [];
  #playing = false;
  #loops = [];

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
    this.#playing = true;
    this.#loops = this.tables.map((table) =>
      rate ? this.#paced(table, move, 1000 / rate) : this.#flatOut(table, move),
    );
  }

  async stop() {
    this.#playing = false;
    await Promise.all(this.#loops);
  }

  count(startedAt, latency) {
    this.starts.push(startedAt);
    this.latencies.push(latency);
  }

  async #flatOut(table, move) {
    while (this.#playing) await table[move](now());
  }

  async #paced(table, move, period) {
    for (let due = now() + Math.random() * period; ; due += (0.5 + Math.random()) * period) {
      // An action that a slow answer held up is timed from when it was due.
      const heldUp = due <= now();
      if (!heldUp) await sleep(due - now());
      if (!this.#playing) return;
      await table[move](heldUp ? due : now());
    }
  }
}
