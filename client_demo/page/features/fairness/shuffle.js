/** From a seed to the cards, as docs/shuffle.md lays it down. */

import { fromHex, toHex } from "./hex.js";
import { hmacSha256, sha256 } from "./sha256.js";

const DECK = [..."A23456789TJQK"].flatMap((rank) => [..."SHDC"].map((suit) => rank + suit));

/** @param {string} seed */
export function commitmentTo(seed) {
  return toHex(sha256(fromHex(seed)));
}

/**
 * The cards of the round that starts at `offset`.
 * @param {{ seed: string, entropy: string, offset: number }} shoe
 * @param {number} decks
 * @param {number} count
 */
export function cardsOfRound({ seed, entropy, offset }, decks, count) {
  const key = fromHex(seed);
  /** @type {string[]} */
  const dealt = [];
  let left = shoeWithout(decks, []);
  for (let number = 0; dealt.length < count; number++) {
    if (!left.length) left = shoeWithout(decks, dealt);
    const draw = hmacSha256(key, fromHex(entropy + number.toString(16).padStart(8, "0")));
    const index = draw.reduce((rest, byte) => (rest * 256 + byte) % left.length, 0);
    const [card] = left.splice(index, 1);
    if (number >= offset) dealt.push(card);
  }
  return dealt;
}

/**
 * @param {number} decks
 * @param {string[]} onFelt
 * @returns {string[]}
 */
function shoeWithout(decks, onFelt) {
  const cards = DECK.flatMap((card) => {
    const copies = decks - onFelt.filter((other) => other === card).length;
    return Array(Math.max(0, copies)).fill(card);
  });
  return cards.length ? cards : shoeWithout(decks, []);
}
