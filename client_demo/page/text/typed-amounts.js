/** Reads amounts as people type them, with either a point or a comma for the cents. */

import { decimalMark } from "./formats.js";
import { t } from "./text.js";

/** Groups may be of two digits, as in India. The mark before the cents is another one. */
const GROUPED = /^([1-9]\d{0,2}([.,])(?:\d{2,3}\2){0,2}\d{3})(?:(?!\2)[.,](\d{0,2}))?$/;
const PLAIN = /^(\d{0,10})(?:[.,](\d{0,2}))?$/;

/**
 * Reads `25`, `$25`, `25 $`, `12.50`, `12,50` and the language's own thousands.
 * @param {string} text
 * @returns {number | null} cents, or null for what is no amount or could be two
 */
export function parseDollars(text) {
  const typed = figuresIn(text);
  if (isAmbiguous(typed)) return null;
  const grouped = GROUPED.exec(typed);
  const [whole = "", cents = ""] = grouped
    ? [grouped[1], grouped[3]]
    : (PLAIN.exec(typed)?.slice(1) ?? []);
  if (!whole && !cents) return null;
  return Number(whole.replace(/\D/g, "")) * 100 + Number(cents.padEnd(2, "0"));
}

/**
 * What to ask about an amount that could be two, or null.
 * @param {string} text
 */
export function questionAbout(text) {
  const typed = figuresIn(text);
  if (!isAmbiguous(typed)) return null;
  const digits = Number(typed.replace(/\D/, ""));
  return t("ui.mistake.ambiguous", { amount: digits * 100, digits });
}

/** @param {string} text */
function figuresIn(text) {
  return text
    .normalize("NFKC")
    .replace(/[\s'’]/g, "")
    .replace(/^\$|\$$/, "");
}

/**
 * In English `1.500` is a dollar and a half, but whoever types it may well mean 1,500.
 * @param {string} typed
 */
function isAmbiguous(typed) {
  return /^[1-9]\d{0,2}([.,])\d{3}$/.exec(typed)?.[1] === decimalMark();
}
