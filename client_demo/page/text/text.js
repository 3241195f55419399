/** Turns a key of the catalogue into a sentence for people. */

/** @import { ENGLISH } from "./en.js" */

import { decimal, isolated, number, pluralForm, setLocales } from "./formats.js";
import { dollars, signedDollars } from "./money.js";

/**
 * @typedef {keyof typeof ENGLISH} Key
 * @typedef {string | number} Value
 * @typedef {string | ({ other: string } & { [Form in Intl.LDMLPluralRule]?: string })} Entry
 */
/**
 * The parameters that an entry names.
 * @template Text
 * @typedef {Text extends { other: infer Other }
 *   ? ("rank" extends Names<Other> ? never : "count") | Names<Other>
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

/** @type {Record<string, (value: number) => string>} By what follows the colon in a parameter. */
const FORMATS = {
  "": (value) => number(value, { useGrouping: false }),
  ",": number,
  $: dollars,
  "+$": signedDollars,
  "%": (value) => decimal(value / 100, 0, { style: "percent" }),
  ".00%": (value) => decimal(value / 100, 2, { style: "percent" }),
};

/** @type {Record<string, Entry | undefined>} */
let catalogue;

/**
 * All text comes from these entries from now on. There is none before, so no module may call `t`
 * while it loads.
 * @param {Record<string, Entry>} entries
 * @param {string} locale for numbers and dates
 */
export function setCatalogue(entries, locale) {
  catalogue = entries;
  setLocales(String(entries["language.locale"]), locale);
}

/**
 * `t("behind.placed", { name: "Ana", amount: 2500 })`. The type checker knows each key's parameters.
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
  if (reason === "bad_message") return faultText(message);
  const entry = catalogue[`refusal.${reason}`];
  return entry ? fill(entry, params).join("") : message;
}

/**
 * A field that the server could not read has its fault in English. These are the ones that a
 * person can cause from a form.
 * @param {string} fault
 */
function faultText(fault) {
  if (fault.includes("is above the maximum")) return t("form.mistake.limits");
  const most = /at most (\d+) characters/.exec(fault)?.[1];
  if (most) return t("fault.tooLong", { most: Number(most) });
  return fault.includes("visible character") ? t("fault.blank") : t("fault.other", { fault });
}

/**
 * @param {Entry} entry
 * @param {Record<string, Value | Node>} params
 * @returns {(string | Node)[]}
 */
function fill(entry, params = {}) {
  const sentence = typeof entry === "string" ? entry : (entry[formFor(params)] ?? entry.other);
  // The odd parts are what stood between braces.
  return sentence.split(/\{(.+?)\}/).map((part, index) => {
    if (index % 2 === 0) return part;
    const [name, format = ""] = part.split(":");
    const value = params[name];
    if (typeof value === "string") return isolated(value);
    return typeof value === "number" ? FORMATS[format](value) : value;
  });
}

/** @param {Record<string, Value | Node>} params */
function formFor({ count, rank }) {
  return pluralForm(Number(count ?? rank), count === undefined ? "ordinal" : "cardinal");
}
