/** How far the shoe has been dealt. */

/** @import { TableView } from "../core/protocol.d.ts" */

export const CARDS_IN_A_DECK = 52;

/**
 * Null where every round has a new shoe, since there is nothing to read then.
 * @param {TableView} table
 * @returns {{ size: number, left: number | null, behindCut: number, discarded: number } | null}
 * `left` is null once the shoe is retired
 */
export function depthOf({ rules, cards_left: left, dealer, seats }) {
  if (!rules.penetration) return null;
  const size = rules.decks * CARDS_IN_A_DECK;
  const hands = [dealer, ...seats.flatMap((seat) => seat?.hands ?? [])];
  const onFelt = hands.reduce((sum, { cards }) => sum + cards.length, 0);
  return {
    size,
    left,
    behindCut: size - Math.ceil(size * rules.penetration),
    discarded: Math.max(0, size - (left ?? 0) - onFelt),
  };
}

/**
 * Whether a shoe that lasts for many rounds has just been shuffled.
 * @param {TableView} table
 */
export function isFreshShoe(table) {
  const depth = depthOf(table);
  return depth !== null && depth.left === depth.size;
}
