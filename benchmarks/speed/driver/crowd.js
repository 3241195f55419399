import { inParallel, now, sleep } from "./time.js";

/** Spectators of one table. They count its updates and read none. */
export class Crowd {
  #reachedAllAt = [];
  #seen = new Map();
  #reached = [];

  get links() {
    return [...this.#seen.keys()];
  }

  gather(Link, port, room, size) {
    return inParallel(size, 50, async () => {
      const link = new Link();
      await link.enter(port, room);
      link.owner = this;
      this.#seen.set(link, 0);
    });
  }

  /** For each update, when the last spectator had it. */
  async waitFor(updates) {
    while (this.#reachedAllAt.length < updates) await sleep(10);
    return this.#reachedAllAt;
  }

  onUpdate(link) {
    const update = this.#seen.get(link);
    this.#seen.set(link, update + 1);
    this.#reached[update] = (this.#reached[update] ?? 0) + 1;
    if (this.#reached[update] === this.#seen.size) this.#reachedAllAt.push(now());
  }

  onLost(_link, why) {
    throw new Error(`A spectator lost its connection: ${why}`);
  }
}
