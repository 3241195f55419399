/** Whether the server answers, and whether it still serves the release that this tab runs. */

import { ROOT } from "./root.js";

const MINE = /\/~([0-9a-f]+)\//.exec(import.meta.url)?.[1];

let outdated = false;

export function isOutdated() {
  return outdated;
}

/**
 * Also finds out whether this tab is outdated.
 * @param {AbortSignal} [signal]
 */
export async function serverAnswers(signal) {
  try {
    const response = await fetch(`${ROOT}/edition`, { cache: "no-store", signal });
    const edition = (await response.text()).trim();
    if (response.ok && MINE && /^[0-9a-f]+$/.test(edition)) outdated = edition !== MINE;
    // A proxy answers 502 for a server that is down.
    return response.status < 500;
  } catch {
    return false;
  }
}
