/** Holds a round's record against its seed, and against what this browser saw. No DOM. */

/** @import { PlayedRound } from "../../core/past-rounds.js" */
/** @import { Sighting } from "./sightings.js" */

import { cardName } from "../../core/words.js";
import { CARDS_IN_A_DECK } from "../../table/shoe.js";
import { t } from "../../text/text.js";
import { cardsOfRound, commitmentTo } from "./shuffle.js";
import { ROUNDS_REMEMBERED } from "./sightings.js";

/**
 * @typedef {object} Finding
 * @property {"passed" | "failed" | "waiting" | "unknown"} status
 * @property {string} text
 */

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
    return failed(t("verify.commitment.differs", { commitment: seen.commitment }));
  }
  if (seen?.early) return passed(t("verify.commitment.seen"));
  const earlier = ofShoe.find((each) => each.round < round);
  if (earlier) return passed(t("verify.commitment.seenEarlier", { round: earlier.round }));
  return unknown(
    seen
      ? t("verify.commitment.seenLate")
      : t("verify.commitment.notSeen", { rounds: ROUNDS_REMEMBERED }),
  );
}

/** @param {PlayedRound} record */
function checkSeed({ shoe }) {
  if (!shoe.seed) return waiting(t("verify.seed.secret"));
  return commitmentTo(shoe.seed) === shoe.commitment
    ? passed(t("verify.seed.matches"))
    : failed(t("verify.seed.differs"));
}

/**
 * @param {PlayedRound} record
 * @param {Sighting | undefined} seen
 * @param {Sighting[]} ofShoe
 * @param {string} me
 */
function checkEntropy({ shoe, seats, round }, seen, ofShoe, me) {
  if (ofShoe.some(({ entropy }) => entropy !== undefined && entropy !== shoe.entropy)) {
    return failed(t("verify.entropy.differs"));
  }
  /** @type {string[]} */
  const parts = shoe.entropy.match(/.{32}/g) ?? [];
  const mine = ofShoe.find(({ sent }) => sent.some((bytes) => parts.includes(bytes)));
  const count = seats.filter(({ player }) => player === me).length;
  if (mine?.round === round) {
    const used = parts.filter((bytes) => mine.sent.includes(bytes)).length;
    return passed(t("verify.entropy.used", { count: Math.max(count, used), used }));
  }
  if (mine) return passed(t("verify.entropy.usedEarlier", { round: mine.round }));
  if (shoe.offset > 0) {
    return unknown(t("verify.entropy.laterRound"));
  }
  if (!count) {
    const isBacker = seats.some(({ behind }) => behind?.some(({ player }) => player === me));
    return unknown(t(isBacker ? "verify.entropy.behind" : "verify.entropy.noBet"));
  }
  // A bet that is changed on another device takes that device's bytes, so this proves nothing.
  return unknown(
    seen?.sent.length ? t("verify.entropy.notUsed") : t("verify.entropy.notRemembered"),
  );
}

/** @param {PlayedRound} record */
function checkCards({ shoe, rules, cards, dealer, seats }) {
  const { seed, entropy, offset } = shoe;
  if (!seed) return waiting(t("verify.cards.secret"));
  if (rules.decks > MOST_DECKS || offset > rules.decks * CARDS_IN_A_DECK) {
    return failed(t("verify.cards.badOffset"));
  }
  const due = cardsOfRound({ seed, entropy, offset }, rules.decks, cards.length);
  const wrong = cards.findIndex((card, at) => card !== due[at]);
  if (wrong >= 0) {
    const names = { dealt: cardName(cards[wrong]), due: cardName(due[wrong]) };
    return failed(t("verify.cards.differs", { position: wrong + 1, ...names }));
  }
  const held = [...dealer, ...seats.flatMap(({ hands }) => hands.flatMap((hand) => hand.cards))];
  return String(held.toSorted()) === String(cards.toSorted())
    ? passed(t("verify.cards.match", { cards: cards.length }))
    : failed(t("verify.cards.handsDiffer"));
}
