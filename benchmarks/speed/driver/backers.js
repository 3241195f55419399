import { HolecardLink } from "./holecard.js";
import { Refused } from "./link.js";
import { SEATS } from "./table.js";
import { now, sleep } from "./time.js";

const BET = 100;

/** A seat or a spectator in a room that takes bets behind. */
export class BackerLink extends HolecardLink {
  features = ["bet_behind"];
  rules = { bet_behind: true };
  /** The latest message of each type. */
  news = {};
  /** The last round in which its bet was accepted. */
  backed = null;

  onNews(message) {
    this.news[message.type] = message;
  }
}

/** Each bets once, at a moment of its own within so many seconds. */
export async function betBehind(links, round, seconds) {
  const beganAt = now();
  const latencies = [];
  const refusals = [];
  const bet = async (link, at) => {
    await sleep(Math.random() * seconds * 1000);
    const startedAt = now();
    try {
      await link.ask("bet_behind", { round, seat: at % SEATS, amount: BET });
      link.backed = round;
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      refusals.push(error.message);
    }
    latencies.push(now() - startedAt);
  };
  await Promise.all(links.map(bet));
  return { latencies, refusals, seconds: (now() - beganAt) / 1000 };
}

/** Resolves once everyone has been shown totals that count every accepted bet. */
export function toldOfBets(links, round) {
  const accepted = links.filter((link) => link.backed === round).length;
  return untilAll(links, ({ news: { backers } }) => {
    const seats = backers?.round === round ? backers.seats : [];
    return seats.reduce((sum, seat) => sum + seat.count, 0) === accepted;
  });
}

/** Resolves once every backer has their own result. */
export function toldOfResults(links, round) {
  const backers = links.filter((link) => link.backed === round);
  return untilAll(
    backers,
    ({ news: { backing } }) => backing?.round === round && backing.net !== null,
  );
}

async function untilAll(links, condition) {
  while (!links.every(condition)) await sleep(10);
}
