/** Cards, totals, people and rules as a dealer would say them. */

/** @import { Player, Rules, TableView } from "./protocol.d.ts" */

import { dollars } from "../text/money.js";

/** @type {Record<string, string>} */
const RANKS = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
/** @type {Record<string, string>} */
const SUITS = { S: "spades", H: "hearts", D: "diamonds", C: "clubs" };

/**
 * `ace of spades`, `10 of hearts`.
 * @param {string | null} card null is the hole card
 */
export function cardName(card) {
  if (!card) return "face-down card";
  return `${RANKS[card.charAt(0)] ?? card.charAt(0)} of ${SUITS[card.charAt(1)]}`;
}

/**
 * `soft 17`, `20`.
 * @param {number} total
 * @param {boolean} soft
 */
export function totalInWords(total, soft) {
  return soft && total < 21 ? `soft ${total}` : String(total);
}

/**
 * The name, with a mark from the id where someone else at the table has the same one.
 * @param {TableView} table
 * @param {Player} player
 * @param {Player[]} [others] people who are there without a seat or a place in the queue
 */
export function displayName(table, player, others = []) {
  const present = [...table.seats.flatMap((seat) => seat?.player ?? []), ...table.queue, ...others];
  return nameAmong(present, player);
}

/**
 * @param {Player[]} present
 * @param {Player} player
 */
export function nameAmong(present, player) {
  return namesAmong(present)(player);
}

/**
 * For naming many people, since it reads through those present only once.
 * @param {Player[]} present
 * @returns {(player: Player) => string}
 */
export function namesAmong(present) {
  /** @type {Map<string, string | null>} Each name's only owner, or null where it has several. */
  const owners = new Map();
  for (const { id, name } of present) {
    const key = looksLike(name);
    owners.set(key, owners.has(key) && owners.get(key) !== id ? null : id);
  }
  return ({ id, name }) => {
    const owner = owners.get(looksLike(name));
    return owner === undefined || owner === id ? name : `${name} #${id.slice(-3).toUpperCase()}`;
  };
}

/** @param {string} name */
export function looksLike(name) {
  return name
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .toLowerCase();
}

/**
 * `1 deck`, `6 decks`.
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * `["Blackjack pays 3:2", "6 decks", "Dealer hits soft 17", "Late surrender"]`
 * @param {Rules} rules
 */
export function rulesInBrief(rules) {
  return [
    `Blackjack pays ${rules.blackjack_pays}`,
    counted(rules.decks, "deck"),
    `Dealer ${rules.dealer_hits_soft_17 ? "hits" : "stands on"} soft 17`,
    { none: "No surrender", late: "Late surrender", early: "Early surrender" }[rules.surrender],
    ...(rules.peek ? [] : ["No peek"]),
    ...(rules.double_on === "any" ? [] : [`Double on ${rules.double_on.replace("-", "–")}`]),
  ];
}

/**
 * `$1 – $500`
 * @param {Rules} rules
 */
export function limitsInWords(rules) {
  return `${dollars(rules.min_bet)} – ${dollars(rules.max_bet)}`;
}

export { isolated } from "../text/text.js";
