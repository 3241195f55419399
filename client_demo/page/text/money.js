/** Amounts are integer cents everywhere. They are dollars in every language, written its way. */

import { decimal, number } from "./formats.js";

/** @type {Intl.NumberFormatOptions} */
const DOLLARS = { style: "currency", currency: "USD", currencyDisplay: "narrowSymbol" };

/**
 * `$1,250` or `−$7.50`.
 * @param {number} cents
 */
export function dollars(cents) {
  // Without `|| 0`, a negative zero would get a sign.
  return exactly(cents || 0, "auto");
}

/**
 * `+$20`, `−$10` or `$0`.
 * @param {number} cents
 */
export function signedDollars(cents) {
  return exactly(cents, "exceptZero");
}

/**
 * Ways to write a sum, from the exact to the briefest: `$1,275.50`, `$1,275`, `$1.2K`.
 * @param {number} cents
 * @param {"auto" | "exceptZero"} [signDisplay]
 */
export function spellingsOf(cents, signDisplay = "auto") {
  const spellings = [exactly(cents, signDisplay)];
  if (Math.abs(cents) >= 10_000) spellings.push(exactly(cents - (cents % 100), signDisplay));
  if (Math.abs(cents) < 100_000) return spellings;
  const brief = number(cents / 100, {
    ...DOLLARS,
    signDisplay,
    notation: "compact",
    roundingMode: "trunc",
    minimumFractionDigits: 0,
    maximumFractionDigits: 1,
  });
  // Not every language has a short word for a thousand.
  return brief.length <= spellings[1].length ? [...spellings, brief] : spellings;
}

/**
 * @param {number} cents
 * @param {"auto" | "exceptZero"} signDisplay
 */
function exactly(cents, signDisplay) {
  return decimal(cents / 100, cents % 100 ? 2 : 0, { ...DOLLARS, signDisplay });
}
