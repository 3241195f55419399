/** Holds a round's record against its seed, and against what this browser saw. No DOM. */

/** @import { PlayedRound } from "../../core/past-rounds.js" */
/** @import { Sighting } from "./witness.js" */

import { cardName } from "../../core/words.js";
import { cardsOfRound, commitmentTo } from "./shuffle.js";
import { ROUNDS_REMEMBERED } from "./witness.js";

/**
 * @typedef {object} Finding
 * @property {"passed" | "failed" | "waiting" | "unknown"} status
 * @property {string} text
 */

export const CARDS_IN_A_DECK = 52;
const MOST_DECKS = 8;

/** @type {(status: Finding["status"]) => (text: string) => Finding} */
const finding = (status) => (text) => ({ status, text });
const passed = finding("passed");
const failed = finding("failed");
const waiting = finding("waiting");
const unknown = finding("unknown");

/**
 * @param {PlayedRound} record
 * @param {Sighting[]} sightings
 * @param {string} me
 */
export function checkRound(record, sightings, me) {
  const here = sightings.filter(({ table }) => table === record.table);
  const seen = here.find((each) => each.round === record.round && isOfThisTable(each, record));
  const ofShoe = here.filter(
    ({ round, commitment }) => commitment === record.shoe.commitment && round <= record.round,
  );
  return {
    commitment: checkCommitment(record, seen, ofShoe),
    seed: checkSeed(record),
    entropy: checkEntropy(record, seen, ofShoe, me),
    cards: checkCards(record),
  };
}

/**
 * A doubtful sighting is held against a round only if the two have random bytes in common.
 * @param {Sighting} sighting
 * @param {PlayedRound} record
 */
function isOfThisTable({ doubtful, commitment, entropy, sent }, { shoe }) {
  if (!doubtful || commitment === shoe.commitment) return true;
  return [entropy, ...sent].some((bytes) => bytes && shoe.entropy.includes(bytes));
}

/**
 * @param {PlayedRound} record
 * @param {Sighting | undefined} seen of this round
 * @param {Sighting[]} ofShoe up to this round
 */
function checkCommitment({ shoe, round }, seen, ofShoe) {
  if (seen && seen.commitment !== shoe.commitment) {
    return failed(`This browser was shown another one for this round: ${seen.commitment}`);
  }
  if (seen?.early) return passed("This browser saw the same one before the bets were in.");
  const earlier = ofShoe.find((each) => each.round < round);
  if (earlier) return passed(`This browser saw the same one earlier, in round ${earlier.round}.`);
  return unknown(
    seen
      ? "This browser saw it only after the deal, so it cannot tell when the server committed."
      : `This browser did not see it before the bets, so it cannot tell when the server committed. It remembers the last ${ROUNDS_REMEMBERED} rounds that it watched.`,
  );
}

/** @param {PlayedRound} record */
function checkSeed({ shoe }) {
  if (!shoe.seed) return waiting("It stays secret until the shoe is retired.");
  return commitmentTo(shoe.seed) === shoe.commitment
    ? passed("Its SHA-256 is the commitment.")
    : failed("Its SHA-256 is not the commitment.");
}

/**
 * @param {PlayedRound} record
 * @param {Sighting | undefined} seen
 * @param {Sighting[]} ofShoe
 * @param {string} me
 */
function checkEntropy({ shoe, seats, round }, seen, ofShoe, me) {
  if (ofShoe.some(({ entropy }) => entropy !== undefined && entropy !== shoe.entropy)) {
    return failed("The shoe’s entropy is not what the table announced at the deal.");
  }
  /** @type {string[]} */
  const parts = shoe.entropy.match(/.{32}/g) ?? [];
  const mine = ofShoe.find(({ sent }) => sent.some((bytes) => parts.includes(bytes)));
  if (mine) {
    const bet = mine.round === round ? "your bet" : `your bet in round ${mine.round}`;
    return passed(`The random bytes that this browser sent with ${bet} went into the shuffle.`);
  }
  if (shoe.offset > 0) {
    return unknown(
      "Only a shoe’s first round takes entropy. This is a later one, and the shoe has none that this browser remembers sending.",
    );
  }
  if (!seats.some(({ player }) => player === me)) {
    return unknown("You did not bet in this round, so you added none.");
  }
  // A bet that is changed on another device takes that device's bytes, so this proves nothing.
  return unknown(
    seen?.sent.length
      ? "The bytes that this browser sent are not in the shuffle. That is expected if you last changed the bet in another browser, and only then."
      : "This browser does not remember sending your bet.",
  );
}

/** @param {PlayedRound} record */
function checkCards({ shoe, rules, cards, dealer, seats }) {
  const { seed, entropy, offset } = shoe;
  if (!seed) return waiting("They can be worked out once the seed is published.");
  if (rules.decks > MOST_DECKS || offset > rules.decks * CARDS_IN_A_DECK) {
    return failed("The round starts at a place that no shoe has.");
  }
  const due = cardsOfRound({ seed, entropy, offset }, rules.decks, cards.length);
  const wrong = cards.findIndex((card, at) => card !== due[at]);
  if (wrong >= 0) {
    return failed(
      `Card ${wrong + 1} was the ${cardName(cards[wrong])}, but the shuffle gives the ${cardName(due[wrong])}.`,
    );
  }
  const held = [...dealer, ...seats.flatMap(({ hands }) => hands.flatMap((hand) => hand.cards))];
  return String(held.toSorted()) === String(cards.toSorted())
    ? passed(`All ${cards.length} follow from the seed and the entropy, in the order dealt.`)
    : failed("The hands do not hold the cards that left the shoe.");
}
