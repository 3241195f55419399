/** Look-ups share an allowance, which comes back by itself. */

import { Refused } from "./requests.js";

const WAIT_MS = 600;
const TRIES = 6;

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((resume) => setTimeout(resume, milliseconds));
}

/**
 * Asks at once, and again after a pause while the answer is `rate_limited`.
 * @template Reply
 * @param {() => Promise<Reply>} ask
 * @returns {Promise<Reply>}
 */
export async function retryWhileLimited(ask) {
  for (let tries = 1; ; tries++) {
    try {
      return await ask();
    } catch (error) {
      const limited = error instanceof Refused && error.code === "rate_limited";
      if (!limited || tries === TRIES) throw error;
      await pause(WAIT_MS);
    }
  }
}
