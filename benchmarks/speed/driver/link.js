import { Socket, traffic } from "./socket.js";

// As both real clients do.
const PING_EVERY = 5000;

/**
 * One person's connection. Each kind of server has a subclass, which adds `enter(port, room)`,
 * `command(type, fields)`, `ping()`, `onFrame` and `follow(view, bytes, start, end)`.
 */
export class Link {
  /** Off while another server has its turn. */
  static pings = true;
  /** Gets `onUpdate(link, bytes, start, end)`, `onAnswer()` and `onLost(link, why)`. */
  owner = null;
  socket = null;
  #awaited = null;
  #pinging;

  open(port, path) {
    this.socket = new Socket(port, path, this);
    return this.next();
  }

  /** Real people did not all connect in the same second, so the first comes at a random time. */
  startPinging(delay = Math.random() * PING_EVERY) {
    this.#pinging = setTimeout(() => {
      if (Link.pings) this.ping();
      this.startPinging(PING_EVERY);
    }, delay);
  }

  onPong() {
    traffic.pongs++;
  }

  /** While it enters or bets behind, a link waits for one thing at a time. */
  next() {
    return new Promise((resolve, reject) => {
      this.#awaited = { resolve, reject };
    });
  }

  arrived(value) {
    const awaited = this.#awaited;
    this.#awaited = null;
    if (awaited) awaited.resolve(value);
    else this.owner.onAnswer();
  }

  refused(why) {
    if (!this.#awaited) throw new Error(`A command was refused: ${why}`);
    this.#awaited.reject(new Refused(`A request was refused: ${why}`));
  }

  onOpen() {
    this.arrived();
  }

  onClose(why) {
    clearTimeout(this.#pinging);
    if (this.#awaited) this.#awaited.reject(new LinkLost(why));
    else this.owner?.onLost(this, why);
  }
}

export class LinkLost extends Error {}

export class Refused extends Error {}
