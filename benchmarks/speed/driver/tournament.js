import { HolecardLink, SETTINGS } from "./holecard.js";
import { Table } from "./table.js";
import { inParallel, now, sleep } from "./time.js";

const AT_ONCE = 50;
const AT_A_TABLE = new Set(["sit", "bet", "deal", "answer_offer", "act"]);
const UNASKED = Buffer.from('"reply_to":null');
const STANDINGS = Buffer.from('"type":"tournament"');
const HEAD_BYTES = 48;

/** A player under a tournament's rules, at one of its tables or at a plain one. */
export class EntrantLink extends HolecardLink {
  features = ["tournaments", "at_once"];
  rules = { turns: "at_once" };
  settings = { ...SETTINGS, coach: false, listed: undefined };
  pages = 0;
  pageBytes = 0;
  /** Each is `{ condition, resolve }`. */
  #waits = [];

  /** Resolves with the first page of the standings, from now on, that meets the condition. */
  shown(condition) {
    return new Promise((resolve) => this.#waits.push({ condition, resolve }));
  }

  command(type, fields) {
    const table = AT_A_TABLE.has(type) ? this.snapshot.id : undefined;
    super.command(type, { table, ...fields });
  }

  onFrame(bytes, start, end) {
    const head = bytes.subarray(start, Math.min(end, start + HEAD_BYTES));
    if (head.includes(STANDINGS) && head.includes(UNASKED)) {
      this.pages++;
      this.pageBytes += end - start;
      // To parse every page for a thousand people would make the driver the bottleneck.
      if (this.#waits.length === 0) return;
    }
    super.onFrame(bytes, start, end);
  }

  onNews(message) {
    if (message.type !== "tournament") return;
    const met = this.#waits.filter(({ condition }) => condition(message));
    this.#waits = this.#waits.filter((wait) => !met.includes(wait));
    for (const { resolve } of met) resolve(message);
  }

  /** Of the turns that are open at once, the oldest is played next. */
  apply(view, event) {
    super.apply(view, event);
    view.turns ??= new Map();
    if (event.type === "turn_started") view.turns.set(event.seat, event.turn);
    else if (event.type === "action_taken") view.turns.delete(event.seat);
    else if (event.type === "round_ended") view.onRoundEnded?.(event.round);
    [view.toAct, view.turn] = view.turns.entries().next().value ?? [];
  }
}

/** One tournament, whose entrants all watch the first page of its standings. */
export class Tournament {
  #organiser = new EntrantLink();
  #entrants = [];
  #code;
  /** For each entrant and each round that has ended: the milliseconds until they were shown it. */
  #delays = null;

  async gather(port, size) {
    const organiser = this.#organiser;
    await organiser.greet(port);
    const { rules, settings } = organiser;
    const plan = { rules, settings, rounds: 200 };
    this.#code = (await organiser.ask("create_tournament", plan)).tournament;
    await inParallel(size, AT_ONCE, async () => {
      const link = new EntrantLink();
      await link.greet(port);
      await link.ask("enter_tournament", { tournament: this.#code });
      await link.ask("get_tournament", { tournament: this.#code, watch: true });
      this.#entrants.push(link);
    });
  }

  /** Returns the seconds until the last entrant had the snapshot of their table. */
  async start(group) {
    const tables = new Map();
    const join = async (link) => {
      const { my_table: table, me } = await link.shown((page) => page.my_table);
      link.snapshot = (await link.ask("join", { table })).table;
      const seat = link.snapshot.seats.findIndex((each) => each?.player.id === me.player.id);
      if (seat < 0) throw new Error("An entrant has no seat at their table.");
      if (!tables.has(table)) tables.set(table, []);
      tables.get(table)[seat] = link;
    };
    const startedAt = now();
    const joined = this.#entrants.map(join);
    await Promise.all([
      this.#organiser.ask("start_tournament", { tournament: this.#code }),
      ...joined,
    ]);
    const seconds = (now() - startedAt) / 1000;
    // A table counts its updates, so any that a join caused must have arrived first.
    await this.#askAll("ping", {});
    for (const bySeat of tables.values()) group.add(this.#tableOf(bySeat));
    return seconds;
  }

  timeStandings() {
    this.#delays = [];
    for (const link of this.#entrants) link.pages = link.pageBytes = 0;
  }

  /** What was sent since `timeStandings`. Waits for the rounds that have ended to be shown. */
  async standingsTimed() {
    const sum = (name) => this.#entrants.reduce((total, link) => total + link[name], 0);
    const sent = { pages: sum("pages"), bytes: sum("pageBytes") };
    const delays = this.#delays;
    this.#delays = null;
    const givenUp = sleep(30_000).then(() => null);
    const shown = await Promise.race([Promise.all(delays), givenUp]);
    if (!shown) throw new Error("The standings did not show a round within 30 s of its end.");
    return { ...sent, delays: shown };
  }

  stopWatching() {
    return this.#askAll("get_tournament", { tournament: this.#code, rows: 0 });
  }

  #askAll(type, fields) {
    return inParallel(this.#entrants.length, AT_ONCE, (at) => this.#entrants[at].ask(type, fields));
  }

  #tableOf(bySeat) {
    const table = new Table();
    table.take(bySeat);
    table.view.onRoundEnded = (round) => {
      const endedAt = now();
      for (const link of this.#delays ? table.links : []) {
        this.#delays.push(link.shown((page) => shows(page, round)).then(() => now() - endedAt));
      }
    };
    return table;
  }
}

/** Whether the entrant's own standing counts that round, on the first page too if it is there. */
function shows({ me, standings }, round) {
  const row = standings.find((each) => each.player.id === me.player.id) ?? me;
  return Math.min(me.rounds, row.rounds) >= round;
}
