/** The one press that waits for its answer. */

import { Refused } from "../../core/requests.js";
import { toastRefusal } from "../../core/toast.js";

export class Pending {
  /** @type {string | null} */
  name = null;
  #changed;

  /** @param {() => void} changed */
  constructor(changed) {
    this.#changed = changed;
  }

  /**
   * @param {string} name
   * @param {() => Promise<unknown>} ask
   */
  async during(name, ask) {
    if (this.name) return;
    this.name = name;
    this.#changed();
    try {
      await ask();
    } catch (error) {
      toastRefusal(
        error instanceof Refused && error.code === "stale"
          ? new Refused(error.code, "That came too late: play had moved on.")
          : error,
      );
    } finally {
      this.name = null;
      this.#changed();
    }
  }
}
