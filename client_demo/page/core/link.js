/** A WebSocket that comes back by itself, and notices when it only looks open. */

/** @import { ServerMessage } from "./protocol.d.ts" */

import { serverAnswers } from "./edition.js";

const CONNECT_TIMEOUT_MS = 8000;
const POLL_TIMEOUT_MS = 4000;
const POLL_EVERY_MS = 2500;
const FIRST_RETRY_MS = 400;
const LONGEST_RETRY_MS = 10_000;
/** After being told that there are too many of us, coming straight back would only add to it. */
const CROWDED_RETRY_MS = 8000;

export const CloseCode = {
  tooBig: 1009,
  restarting: 1012,
  nodeFull: 1013,
  badOrigin: 4003,
  signedOut: 4010,
  banned: 4011,
  tooMany: 4029,
};

/**
 * @typedef {object} LinkListener
 * @property {() => void} opened
 * @property {(message: ServerMessage) => void} received
 * @property {(code: number | null) => void} lost with the close code, if the server gave one
 */

export class Link {
  /** Asks for the node of that table. Any other would serve it as well. */
  hint = "";
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {AbortController | null} */
  #poll = null;
  #hasTried = false;
  #failures = 0;
  #stopped = false;
  #retryTimer = 0;
  #silenceTimer = 0;
  #url;
  #listener;

  /**
   * @param {string} url
   * @param {LinkListener} listener
   */
  constructor(url, listener) {
    this.#url = url;
    this.#listener = listener;
  }

  get isOpen() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  /**
   * Connects at once, unless a socket is opening. After the first time it polls over HTTP until the
   * server answers, because Firefox delays a new socket by up to a minute after others have failed.
   */
  async connect() {
    if (this.#socket || this.#stopped) return;
    clearTimeout(this.#retryTimer);
    if (!this.#hasTried) return this.#open();
    this.#poll?.abort();
    const poll = new AbortController();
    this.#poll = poll;
    setTimeout(() => poll.abort(), POLL_TIMEOUT_MS);
    const answers = await serverAnswers(poll.signal);
    if (poll !== this.#poll || this.#stopped) return;
    if (answers) this.#open();
    else this.#retryWithin(POLL_EVERY_MS);
  }

  #open() {
    this.#hasTried = true;
    const query = this.hint && `?${new URLSearchParams({ table: this.hint })}`;
    const socket = new WebSocket(this.#url + query);
    this.#socket = socket;
    this.expectWithin(CONNECT_TIMEOUT_MS);
    socket.onopen = () => {
      this.#clearSilenceTimer();
      this.#listener.opened();
    };
    socket.onmessage = (event) => {
      this.#clearSilenceTimer();
      this.#listener.received(JSON.parse(event.data));
    };
    socket.onclose = (event) => this.drop(event.code);
  }

  /** @param {object} command */
  send(command) {
    if (this.isOpen) this.#socket?.send(JSON.stringify(command));
  }

  /**
   * Gives the socket up unless something arrives in time.
   * @param {number} ms
   */
  expectWithin(ms) {
    this.#silenceTimer ||= setTimeout(() => {
      // A socket that never opens may have been sent to a frozen node.
      if (!this.isOpen) this.hint = "";
      this.drop(null);
    }, ms);
  }

  /** Puts a new socket in the place of the open one, at once. It does not count as a loss. */
  move() {
    this.#abandon();
    this.#open();
  }

  /** The server has taken us in, so the next loss starts the back-off afresh. */
  resetBackOff() {
    this.#failures = 0;
  }

  /**
   * Abandons the socket without waiting for a closing handshake, and tries again later.
   * @param {number | null} code
   */
  drop(code) {
    if (!this.#socket) return;
    this.#abandon();
    const crowded = code === CloseCode.nodeFull || code === CloseCode.tooMany;
    const backOff = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LONGEST_RETRY_MS);
    this.#retryWithin(Math.max(backOff, crowded && !this.hint ? CROWDED_RETRY_MS : 0));
    // The table's node has no room, but another may have.
    if (crowded) this.hint = "";
    this.#listener.lost(code);
  }

  /** For a refusal that trying again cannot cure. */
  stop() {
    this.#stopped = true;
    this.drop(null);
  }

  #abandon() {
    const socket = this.#socket;
    if (!socket) return;
    this.#socket = socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    this.#clearSilenceTimer();
  }

  /** @param {number} ms */
  #retryWithin(ms) {
    this.#retryTimer = setTimeout(() => this.connect(), ms * (0.5 + Math.random() / 2));
  }

  #clearSilenceTimer() {
    clearTimeout(this.#silenceTimer);
    this.#silenceTimer = 0;
  }
}
