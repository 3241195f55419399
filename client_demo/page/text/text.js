/** Turns a key of the catalogue into a sentence for people. */

import { ENGLISH } from "./en.js";
import { dollars, signedDollars } from "./money.js";

/**
 * @typedef {keyof typeof ENGLISH} Key
 * @typedef {string | number} Value
 * @typedef {string | ({ other: string } & { [Form in Intl.LDMLPluralRule]?: string })} Entry
 */
/**
 * The parameters that an entry names.
 * @template Text
 * @typedef {Text extends { other: infer Other } ? "count" | Names<Other>
 *   : Text extends `${string}{${infer Slot}}${infer Rest}`
 *     ? (Slot extends `${infer Name}:${string}` ? Name : Slot) | Names<Rest>
 *     : never} Names
 */
/**
 * @template {Key} Chosen
 * @template Given
 * @typedef {[Names<(typeof ENGLISH)[Chosen]>] extends [never] ? []
 *   : [Record<Names<(typeof ENGLISH)[Chosen]>, Given>]} Params
 */

const LOCALE = "en-GB";
const PLURALS = new Intl.PluralRules(LOCALE);
const LISTS = new Intl.ListFormat(LOCALE);
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufefc\u200f]/;

/** @type {Record<string, Entry | undefined>} */
const catalogue = ENGLISH;

/**
 * `t("bet.placed", { name: "Ana", amount: 2500 })`. The type checker knows each key's parameters.
 * @template {Key} Chosen
 * @param {Chosen} key
 * @param {Params<Chosen, Value>} params
 */
export function t(key, ...params) {
  return withElements(key, ...params).join("");
}

/**
 * Like `t`, for a sentence with elements in it. It gives the children of an element.
 * @template {Key} Chosen
 * @param {Chosen} key
 * @param {Params<Chosen, Value | Node>} params
 */
export function withElements(key, ...params) {
  // A key can end in a value from a later server, which is better shown as it is than not at all.
  return fill(catalogue[key] ?? key.slice(key.lastIndexOf(".") + 1), params[0]);
}

/**
 * The key if the catalogue has it, for a sentence that a later server's value must not replace.
 * @template {string} Wanted
 * @param {Wanted} key
 * @returns {Extract<Key, Wanted> | null}
 */
export function knownKey(key) {
  return /** @type {any} */ (key in catalogue ? key : null);
}

/**
 * Why the server refused. A later server may give a reason that the catalogue lacks.
 * @param {{ message: string, reason?: string | null, params?: Record<string, Value> }} error
 */
export function refusalText({ message, reason, params }) {
  const entry = catalogue[`refusal.${reason}`];
  return entry ? fill(entry, params).join("") : message;
}

/**
 * `Ana, Ben and Cleo`
 * @param {string[]} items
 */
export function listed(items) {
  return LISTS.format(items.map(isolated));
}

/**
 * Keeps a right-to-left name from reordering the sentence that it stands in.
 * @param {string} text
 */
export function isolated(text) {
  return RIGHT_TO_LEFT.test(text) ? `\u2068${text}\u2069` : text;
}

/**
 * @param {Entry} entry
 * @param {Record<string, Value | Node>} params
 * @returns {(string | Node)[]}
 */
function fill(entry, params = {}) {
  const sentence =
    typeof entry === "string"
      ? entry
      : (entry[PLURALS.select(Number(params.count))] ?? entry.other);
  // The odd parts are what stood between braces.
  return sentence.split(/\{(.+?)\}/).map((part, index) => {
    if (index % 2 === 0) return part;
    const [name, format] = part.split(":");
    const value = params[name];
    if (typeof value === "string") return isolated(value);
    if (typeof value !== "number") return value;
    if (format === "$") return dollars(value);
    if (format === "+$") return signedDollars(value);
    return format === "," ? value.toLocaleString(LOCALE) : String(value);
  });
}
