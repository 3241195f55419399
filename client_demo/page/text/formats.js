/** Numbers, dates and lists, as the page's language writes them. */

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufefc\u200f]/;

let [language, region] = ["en", "en"];
/** @type {Map<string, any>} Making a formatter takes far longer than using one. */
const formatters = new Map();

/**
 * @param {string} ofWords the locale that the catalogue is written in, for plurals and lists
 * @param {string} ofFigures the reader's own, since Mexico and Spain write a number differently
 */
export function setLocales(ofWords, ofFigures) {
  [language, region] = [ofWords, ofFigures];
  formatters.clear();
}

/**
 * @param {number} value
 * @param {Intl.NumberFormatOptions} [options]
 */
export function number(value, options = {}) {
  // The joiner keeps a line from breaking after the sign.
  return numberFormat(options).format(value).replace(/[-−]/, "−\u2060");
}

/**
 * @param {number} value
 * @param {number} digits after the decimal mark
 * @param {Intl.NumberFormatOptions} [options]
 */
export function decimal(value, digits, options) {
  const places = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  return number(value, { ...places, ...options });
}

export function decimalMark() {
  return numberFormat({}).format(0.5).charAt(1);
}

/**
 * @param {number} at milliseconds since 1970
 * @param {Intl.DateTimeFormatOptions} options
 */
export function dateAndTime(at, options) {
  return kept(Intl.DateTimeFormat, region, options).format(at);
}

/**
 * @param {number} count
 * @param {Intl.PluralRuleType} type
 */
export function pluralForm(count, type) {
  return kept(Intl.PluralRules, language, { type }).select(count);
}

/**
 * `Ana, Ben and Cleo`, or as a `unit`, `2 hands won, 1 hand lost`.
 * @param {string[]} items
 * @param {Intl.ListFormatType} [type]
 */
export function listed(items, type = "conjunction") {
  return kept(Intl.ListFormat, language, { type }).format(items.map(isolated));
}

/**
 * Keeps a right-to-left name from reordering the sentence that it stands in.
 * @param {string} text
 */
export function isolated(text) {
  return RIGHT_TO_LEFT.test(text) ? `\u2068${text}\u2069` : text;
}

/** @param {Intl.NumberFormatOptions} options */
function numberFormat(options) {
  // The cards and chips have these digits, and people type them back.
  return kept(Intl.NumberFormat, region, { numberingSystem: "latn", ...options });
}

/**
 * @template Formatter, Options
 * @param {new (locale: string, options: Options) => Formatter} Kind
 * @param {string} locale
 * @param {NoInfer<Options>} options
 * @returns {Formatter}
 */
function kept(Kind, locale, options) {
  const key = Kind.name + JSON.stringify(options);
  if (!formatters.has(key)) formatters.set(key, new Kind(locale, options));
  return formatters.get(key);
}
