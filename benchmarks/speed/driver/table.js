import { now } from "./time.js";

export const SEATS = 7;
const BET = 100;

/** Seven people who play by one policy, whatever the server, with one command in flight. */
export class Table {
  links = [];
  room;
  /** Only the first link reads its updates into this. The others count theirs. */
  view = { round: 1, seated: 0, betsAndDeals: 0, offered: [], turn: 0, toAct: 0, totals: [] };
  /** Gets `count(startedAt, milliseconds)` for each action. */
  tally = null;
  /** The last command's action, or else its type. */
  lastMove = null;
  /** Resolves when that command has ended. */
  lastAction = null;
  #bySeat = this.links;
  #changes = 0;
  #updatesDue = 0;
  #answerDue = false;
  #startedAt = 0;
  #latency = 0;
  #done = null;

  /** People take turns at the ports. */
  async open(Link, ports) {
    for (let seat = 0; seat < SEATS; seat++) {
      const link = new Link();
      this.room = await link.enter(ports[seat % ports.length], this.room);
      link.owner = this;
      this.links.push(link);
    }
  }

  /** For people whom the server has seated, by seat. Some seats may be empty. */
  take(bySeat) {
    this.#bySeat = bySeat;
    this.links = bySeat.filter(Boolean);
    this.view.seated = this.links.length;
    for (const link of this.links) link.owner = this;
  }

  async seat(count = SEATS) {
    while (this.view.seated < count)
      await this.#send(this.links[this.view.seated++], "sit", {}, now());
  }

  /** Resolves once the command is answered, and every seat has its update. */
  act(startedAt = now()) {
    const { view } = this;
    const { round } = view;
    if (view.betsAndDeals < 2 * view.seated) {
      const step = view.betsAndDeals++;
      if (step % 2) return this.#send(this.links[step >> 1], "deal", { round }, startedAt);
      return this.#send(this.links[step >> 1], "bet", { round, amount: BET }, startedAt);
    }
    if (view.offered.length)
      return this.#send(this.#bySeat[view.offered[0]], "answer_offer", { round }, startedAt);
    const action = view.totals[view.toAct] < 17 ? "hit" : "stand";
    return this.#send(this.#bySeat[view.toAct], "act", { turn: view.turn, action }, startedAt);
  }

  /** The seats take turns to change their bets, so betting stays open. */
  changeBet(startedAt) {
    const change = this.#changes++;
    const amount = BET * (2 + (Math.floor(change / SEATS) % 2));
    return this.#send(
      this.links[change % SEATS],
      "bet",
      { round: this.view.round, amount },
      startedAt,
    );
  }

  async finishRound() {
    while (this.view.betsAndDeals > 0) await this.act();
  }

  onUpdate(link, bytes, start, end) {
    if (this.#updatesDue === 0) throw new Error("An update came that no command caused.");
    if (link === this.links[0]) {
      const { round } = this.view;
      link.follow(this.view, bytes, start, end);
      if (this.view.round !== round) this.view.betsAndDeals = 0;
    }
    if (--this.#updatesDue > 0) return;
    this.#latency = now() - this.#startedAt;
    if (!this.#answerDue) this.#finish();
  }

  onAnswer() {
    this.#answerDue = false;
    if (this.#updatesDue === 0) this.#finish();
  }

  onLost(_link, why) {
    throw new Error(`A seat lost its connection: ${why}`);
  }

  #send(link, type, fields, startedAt) {
    this.#updatesDue = this.links.length;
    this.#answerDue = true;
    this.#startedAt = startedAt;
    this.lastMove = fields.action ?? type;
    link.command(type, fields);
    this.lastAction = new Promise((resolve) => {
      this.#done = resolve;
    });
    return this.lastAction;
  }

  #finish() {
    this.tally?.count(this.#startedAt, this.#latency);
    this.#done();
  }
}
