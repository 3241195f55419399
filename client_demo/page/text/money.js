/** Amounts are integer cents everywhere; these turn them into text and back. */

/**
 * `$1,250` or `−$7.50`.
 * @param {number} cents
 */
export function dollars(cents) {
  const whole = Math.floor(Math.abs(cents) / 100).toLocaleString("en-US");
  const rest = Math.abs(cents) % 100;
  return `${cents < 0 ? "−" : ""}$${whole}${rest ? `.${String(rest).padStart(2, "0")}` : ""}`;
}

/**
 * `+$20`, `−$10` or `$0`.
 * @param {number} cents
 */
export function signedDollars(cents) {
  return (cents > 0 ? "+" : "") + dollars(cents);
}

/**
 * Reads `25`, `$25`, `25.00`, `1,000` and, from a keypad with a decimal comma, `12,50`.
 * @param {string} text
 * @returns {number | null} cents
 */
export function parseDollars(text) {
  const typed = text.normalize("NFKC").replace(/\s/g, "");
  const match = /^\$?(\d{1,3}(?:,\d{3}){1,3}|\d{0,10})(?:[.,](\d{0,2}))?$/.exec(typed);
  const [, whole = "", fraction = ""] = match ?? [];
  if (!whole && !fraction) return null;
  return Number(whole.replaceAll(",", "")) * 100 + Number(fraction.padEnd(2, "0"));
}
