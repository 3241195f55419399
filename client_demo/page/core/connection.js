/** A link on which my player has said hello: it greets each new socket, on the table's node if it can. */

/** @import { Identity, Proof } from "./identity.js" */
/** @import { ServerMessage, Welcome } from "./protocol.d.ts" */

import { Link } from "./link.js";
import { Refused } from "./requests.js";

/** The rules that this page can follow, beyond those of the first release. */
const FEATURES = ["side_bets", "several_seats", "bet_behind", "at_once", "tournaments"];
const ANSWER_WITHIN_MS = 6000;

/**
 * @typedef {object} Owner
 * @property {() => string} nextId
 * @property {(welcome: Welcome) => void} welcomed
 * @property {(refusal: Refused) => void} refused my `hello`
 * @property {(message: ServerMessage) => void} received all but the replies to `ask`
 * @property {(code: number | null, wasGreeted: boolean) => void} lost
 */

export class Connection {
  /** This socket's `hello` has been welcomed. */
  isGreeted = false;
  /** @type {Map<string, (reply: ServerMessage) => void>} Replies that die with the socket. */
  #expected = new Map();
  #losses = 0;
  /** Several nodes serve the site, so it pays to be on the table's own. */
  #isRouted = false;
  #identity;
  #owner;

  /**
   * @param {string} url
   * @param {Identity} identity
   * @param {Owner} owner
   */
  constructor(url, identity, owner) {
    this.#identity = identity;
    this.#owner = owner;
    this.link = new Link(url, {
      opened: () => this.#hello(),
      received: (message) => this.#receive(message),
      lost: (code) => {
        const wasGreeted = this.isGreeted;
        this.#forgetSocket();
        owner.lost(code, wasGreeted);
      },
    });
  }

  /**
   * For a command that is never sent again. The socket is given up if it stays silent.
   * @param {{ type: string, id?: string, [field: string]: unknown }} command
   * @param {(reply: ServerMessage) => void} answered
   */
  ask(command, answered) {
    const id = command.id ?? this.#owner.nextId();
    this.#expected.set(id, answered);
    this.link.send({ ...command, id });
    this.link.expectWithin(ANSWER_WITHIN_MS);
  }

  /**
   * Asks for that table's node from now on. True if that has begun a new socket.
   * @param {string} hint
   * @param {boolean} mayMove
   */
  route(hint, mayMove) {
    const moves = mayMove && hint !== this.link.hint && this.#isRouted && this.isGreeted;
    this.link.hint = hint;
    if (!moves) return false;
    this.#forgetSocket();
    this.link.move();
    return true;
  }

  #forgetSocket() {
    this.#losses++;
    this.isGreeted = false;
    this.#expected.clear();
  }

  async #hello() {
    const losses = this.#losses;
    /** @type {(proof: Proof) => Promise<Welcome>} Never settles once this socket is lost. */
    const hello = (proof) =>
      new Promise((resolve, reject) => {
        if (losses !== this.#losses) return;
        this.ask({ type: "hello", protocol: 1, features: FEATURES, ...proof }, (reply) => {
          if (reply.type === "welcome") resolve(reply);
          if (reply.type === "error") reject(new Refused(reply.code, reply.message, reply));
        });
      });
    try {
      const welcome = await this.#identity.greet(hello);
      this.isGreeted = true;
      this.#isRouted = welcome.routed;
      this.#owner.welcomed(welcome);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      if (losses === this.#losses) this.#owner.refused(error);
    }
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    const id = ("reply_to" in message && message.reply_to) || "";
    const answered = this.#expected.get(id) ?? this.#owner.received;
    this.#expected.delete(id);
    answered(message);
  }
}
