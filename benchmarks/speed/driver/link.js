import { Socket } from "./socket.js";

/**
 * One person's connection. Each kind of server has a subclass, which adds `enter(port, room)`,
 * `command(type, fields)`, `onFrame` and `follow(view, bytes, start, end)`.
 */
export class Link {
  /** Gets `onUpdate(link, bytes, start, end)`, `onAnswer()` and `onLost(link, why)`. */
  owner = null;
  socket = null;
  #awaited = null;

  open(port, path) {
    this.socket = new Socket(port, path, this);
    return this.next();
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
    if (this.#awaited) this.#awaited.reject(new LinkLost(why));
    else this.owner?.onLost(this, why);
  }
}

export class LinkLost extends Error {}

export class Refused extends Error {}
