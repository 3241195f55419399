/** One press to a seat. */

/** @import { Session } from "../core/session.js" */

import { navigate, tablePath } from "../core/router.js";
import { wakeSound } from "../table/sound.js";

/** Enough for a lively table, and few enough that my turn comes round soon. */
export const BOTS_FOR_COMPANY = 3;

/** @param {Session} session */
export async function playNow(session) {
  const finding = session.request("find_table");
  wakeSound();
  const { table } = await finding;
  await navigate(tablePath(table), { sit: "anywhere" });
}

/** @param {Session} session */
export async function playWithBots(session) {
  const settings = /** @type {const} */ ({ stand_in: "limited" });
  const { table } = await session.request("create_table", { bots: BOTS_FOR_COMPANY, settings });
  await navigate(tablePath(table), { sit: "here" });
}
