/** Finds a room's or a transfer's link or code in whatever was pasted or typed. */

import { tablePath } from "./router.js";

/** The server makes codes from these alone: six for a room, and eight for a transfer. */
const SYMBOL = "[ACFHJKMQRTWXY234679]";
/** A tournament's code starts with a letter that no other code has. */
const FIRST = `(?:U|${SYMBOL})`;
const WHOLE_CODE = new RegExp(`^(?:${FIRST}${SYMBOL}{5}|${SYMBOL}{8})$`, "i");
/** Inside a look-ahead, so that `try K7M` does not hide the `K7M 4QX` that overlaps it. */
const CODE_AMONG_WORDS = new RegExp(
  `\\b(?=(${SYMBOL}{4}[ -]?${SYMBOL}{4}|${FIRST}${SYMBOL}{2}[ -]?${SYMBOL}{3})\\b)`,
  "gi",
);

/**
 * True of a room's or a transfer's code, and false of a house table's, such as `ONLINE1`.
 * @param {string} code
 */
export function isRandomCode(code) {
  return WHOLE_CODE.test(code);
}

/**
 * @param {string} pasted
 * @returns {{ transfer: string } | { path: string } | null}
 */
export function findInvitation(pasted) {
  const text = pasted
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .replace(/\p{Pd}/gu, "-");
  const transfer = /transfer=([a-z\d]+)/i.exec(text);
  if (transfer) return { transfer: plain(transfer[1]) };
  const link = /\/t\/([a-z\d-]+)\/?(\?round=\d+)?/i.exec(text);
  if (link) return { path: tablePath(plain(link[1])) + (link[2] ?? "") };
  // A site's own kinds of house table can be any word, so those must stand alone.
  const house =
    /\b(?:online|casino|party)[ -]?\d+\b/i.exec(text) ??
    /^\s*[a-z]{2,16}[ -]?\d{1,4}\s*$/i.exec(text);
  const code = isRandomCode(plain(text)) ? plain(text) : likeliestCode(text);
  if (code) return code.length === 8 ? { transfer: code } : { path: tablePath(code) };
  return house && { path: tablePath(plain(house[0])) };
}

/**
 * Words such as `attack` are made of the same letters, so digits and capitals decide.
 * @param {string} text
 */
function likeliestCode(text) {
  /** @param {string} code */
  const likeness = (code) => code.replace(/[^A-Z\d]/g, "").length;
  const found = [...text.matchAll(CODE_AMONG_WORDS)].map((match) => match[1]);
  return plain(found.sort((one, other) => likeness(other) - likeness(one))[0] ?? "");
}

/** @param {string} typed */
function plain(typed) {
  return typed.replace(/[\s-]/g, "").toUpperCase();
}
