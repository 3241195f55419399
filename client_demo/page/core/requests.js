/** Commands that wait for their reply, and may be sent again with the same id. */

/** @import { ServerMessage } from "./protocol.d.ts" */

import { refusalText, t } from "../text/text.js";

/** The server remembers an id for two minutes. After that a second copy could take effect twice. */
const RESEND_WINDOW_MS = 100_000;
const UNAVAILABLE_RETRY_MS = 1500;

/** The server said no, or (with the code `no_answer`) never said anything. */
export class Refused extends Error {
  /**
   * @param {string} code
   * @param {string} message
   * @param {{ reason?: string | null, params?: Record<string, string | number>,
   *   retry_after?: number | null }} [details]
   */
  constructor(code, message, { reason = null, params = {}, retry_after = null } = {}) {
    super(refusalText({ message, reason, params }));
    this.code = code;
    this.reason = reason;
    this.params = params;
    /** With `rate_limited`: how many milliseconds to wait. */
    this.retryAfter = retry_after;
  }
}

/**
 * For an answer that the page can do without: null where it is refused.
 * @template Reply
 * @param {Promise<Reply>} reply
 */
export function unlessRefused(reply) {
  return reply.catch((error) => {
    if (error instanceof Refused) return null;
    throw error;
  });
}

/**
 * @typedef {object} Waiting
 * @property {{ id: string, type: string, table?: string }} command
 * @property {number} since by the wall clock, which goes on while a phone sleeps
 * @property {boolean} [resent]
 * @property {(reply: any) => void} resolve
 * @property {(refusal: Refused) => void} reject
 */

export class Requests {
  /** @type {Map<string, Waiting>} */
  #waiting = new Map();
  #prefix = crypto.getRandomValues(new Uint32Array(3)).reduce((id, n) => id + n.toString(36), "");
  #count = 0;
  #send;

  /** @param {(command: object) => void} send may drop the command while the link is down */
  constructor(send) {
    this.#send = send;
  }

  get anyWaiting() {
    return this.#waiting.size > 0;
  }

  get anyForATable() {
    return [...this.#waiting.values()].some(({ command }) => command.table);
  }

  nextId() {
    return `${this.#prefix}-${++this.#count}`;
  }

  /**
   * @param {{ type: string }} fields
   * @returns {Promise<any>}
   */
  add(fields) {
    const command = { ...fields, id: this.nextId() };
    return new Promise((resolve, reject) => {
      this.#waiting.set(command.id, { command, since: Date.now(), resolve, reject });
      this.#send(command);
    });
  }

  /** @param {Extract<ServerMessage, { reply_to: unknown }>} reply */
  settle(reply) {
    const id = reply.reply_to ?? "";
    const waiting = this.#waiting.get(id);
    if (!waiting) return;
    // These two answer a second copy before its id is looked up, so they say nothing of the first.
    const code = reply.type === "error" && reply.code;
    if (waiting.resent && code === "not_joined") return this.abandon((other) => other === waiting);
    if (code === "unavailable" || (waiting.resent && code === "rate_limited")) {
      setTimeout(() => this.#resend(id), UNAVAILABLE_RETRY_MS * (1 + Math.random()));
      return;
    }
    this.#waiting.delete(id);
    if (reply.type === "error") waiting.reject(new Refused(reply.code, reply.message, reply));
    else waiting.resolve(reply);
  }

  resendAll() {
    for (const id of [...this.#waiting.keys()]) this.#resend(id);
  }

  /** Gives up on what is too old to send again. */
  expire() {
    this.abandon(({ since }) => Date.now() - since > RESEND_WINDOW_MS);
  }

  /** @param {(waiting: Waiting) => boolean} chosen */
  abandon(chosen) {
    for (const [id, waiting] of this.#waiting) {
      if (!chosen(waiting)) continue;
      this.#waiting.delete(id);
      waiting.reject(new Refused("no_answer", t("connection.neverAnswered")));
    }
  }

  /** @param {string} id */
  #resend(id) {
    this.expire();
    const waiting = this.#waiting.get(id);
    if (!waiting) return;
    waiting.resent = true;
    this.#send(waiting.command);
  }
}
