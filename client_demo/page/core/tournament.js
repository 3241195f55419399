/** The tournament that I watch: its stage, my standing, and one page of everyone's. */

/** @import * as Wire from "./protocol.d.ts" */
/** @import { Session } from "./session.js" */

import { whenChanged } from "./changes.js";
import { Emitter } from "./emitter.js";
import { knownTournament, rememberTournament } from "./known-tournaments.js";
import { Refused } from "./requests.js";
import { retryWhileLimited } from "./retry.js";

const RETRY_MS = 2000;
/** @type {WeakMap<Session, TournamentWatch>} A connection watches one tournament at a time. */
const newest = new WeakMap();

/**
 * @typedef {{ changed: Wire.Tournament, refused: Refused }} Events
 * @typedef {{ rows: number, cursor?: string }} Page
 * @typedef {Extract<Wire.Command, { tournament: string }>} Command
 */

/** @extends {Emitter<Events>} */
export class TournamentWatch extends Emitter {
  /** @type {Wire.Tournament | null} */
  latest = null;
  /** @type {Page[]} Only one page can be watched: the last of these. */
  #pages = [];
  #reads = 0;
  #stops;

  /**
   * @param {Session} session
   * @param {string} code
   */
  constructor(session, code) {
    super();
    this.session = session;
    this.code = code;
    newest.set(session, this);
    this.password = knownTournament(code)?.password;
    this.#stops = [
      session.on("tournament", (news) => news.id === code && this.#take(news)),
      // The server forgets a watch with its connection.
      session.on("welcome", () => this.latest && this.read()),
    ];
  }

  get isOrganiser() {
    return Boolean(this.latest?.organisers.some(({ id }) => id === this.session.me.id));
  }

  /** The fields that a command at the tournament's door needs. */
  get door() {
    return { tournament: this.code, password: this.password };
  }

  /** Asks now. What follows is a "changed" or a "refused". */
  async read() {
    if (!this.#stops.length) return;
    const read = ++this.#reads;
    const fields = { ...this.door, rows: 0, ...this.#pages.at(-1), watch: true };
    try {
      const reply = await this.session.request("get_tournament", fields);
      if (read !== this.#reads) return;
      if (!this.latest) rememberTournament(this.code, this.password);
      this.#take(reply);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      if (read !== this.#reads) return;
      // At first, `rate_limited` means too many wrong guesses, and the person is told so.
      const isBrief = error.code === "no_answer" || (this.latest && error.code === "rate_limited");
      if (isBrief) setTimeout(() => read === this.#reads && this.read(), RETRY_MS);
      else this.emit("refused", error);
    }
  }

  /**
   * Watches this page of the standings. After a change to it, call `read`.
   * @param {Page} page
   * @returns {() => void} goes back to the page before
   */
  showPage(page) {
    this.#pages.push(page);
    this.read();
    return () => {
      this.#pages = this.#pages.filter((other) => other !== page);
      if (this.#pages.length) this.read();
    };
  }

  /**
   * Sends a command, and shows its effect without waiting for the next news.
   * @template {Command["type"]} Type
   * @param {Type} type
   * @param {Omit<Extract<Command, { type: Type }>, "id" | "type" | "tournament">} [fields]
   */
  async send(type, fields) {
    const command = /** @type {any} */ ({ ...fields, tournament: this.code });
    try {
      await retryWhileLimited(() => this.session.request(type, command));
    } finally {
      await this.read();
    }
  }

  /**
   * Draws now, and again whenever `facts` has another value.
   * @template Facts
   * @param {(tournament: Wire.Tournament) => Facts} facts plain data
   * @param {(facts: Facts) => void} draw
   * @returns {() => void} stops
   */
  follow(facts, draw) {
    const show = whenChanged(draw);
    const check = () => this.latest && show(facts(this.latest));
    check();
    return this.on("changed", check);
  }

  stop() {
    for (const stop of this.#stops.splice(0)) stop();
    this.#reads++;
    // The next screen's watch replaces this one, and a late resend of the end would end that.
    queueMicrotask(() => {
      if (!this.latest || newest.get(this.session) !== this) return;
      // If this is refused, there was no watch to end.
      this.session.request("get_tournament", { ...this.door, rows: 0 }).catch(() => {});
    });
  }

  /** @param {Wire.Tournament} tournament */
  #take(tournament) {
    this.latest = tournament;
    this.emit("changed", tournament);
  }
}
