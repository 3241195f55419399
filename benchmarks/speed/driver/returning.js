import { HolecardLink } from "./holecard.js";
import { LinkLost } from "./link.js";
import { now, sleep } from "./time.js";

// The Python client's defaults.
const FIRST_RETRY = 250;
const LONGEST_RETRY = 8000;

/** Resolves, once every seat has lost its link and is back, with the time of each return. */
export function comeBackWhenLost(tables, port) {
  const returns = tables.flatMap((table) =>
    table.links.map(async (link, seat) => {
      await new Promise((resolve) => {
        link.owner = { onLost: resolve };
      });
      const fresh = await reconnect(port, table.room, link.token);
      if (fresh.snapshot.seq !== table.view.seq) throw new Error("A table came back changed.");
      fresh.owner = table;
      table.links[seat] = fresh;
      return now();
    }),
  );
  return Promise.all(returns);
}

async function reconnect(port, room, token) {
  for (let ceiling = FIRST_RETRY; ; ceiling = Math.min(2 * ceiling, LONGEST_RETRY)) {
    await sleep((ceiling * (1 + Math.random())) / 2);
    const link = Object.assign(new HolecardLink(), { token });
    try {
      await link.enter(port, room);
      return link;
    } catch (error) {
      if (!(error instanceof LinkLost)) throw error;
    }
  }
}
