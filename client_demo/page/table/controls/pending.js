/** The one press that waits for its answer. */

/** @import { Context } from "./control.js" */

import { Refused } from "../../core/requests.js";
import { t } from "../../text/text.js";
import { toastRefusal } from "../../ui/toast.js";

export class Pending {
  /** @type {string | null} */
  name = null;
  #context;

  /** @param {Context} context */
  constructor(context) {
    this.#context = context;
  }

  /**
   * @param {string} name
   * @param {() => Promise<unknown>} ask
   */
  async during(name, ask) {
    if (this.name) return;
    this.name = name;
    this.#context.guard.after("press");
    this.#context.changed();
    try {
      await ask();
    } catch (error) {
      toastRefusal(
        error instanceof Refused && error.code === "stale"
          ? new Refused(error.code, t("table.tooLate"))
          : error,
      );
    } finally {
      this.name = null;
      this.#context.changed();
    }
  }
}
