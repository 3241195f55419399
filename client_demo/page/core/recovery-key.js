/** Reads and writes a recovery key: 40 hexadecimal digits, shown in groups of five. */

const GROUP = "[0-9a-f]{5}";
/** A box of one line drops the line breaks of a file, so any other letter may follow. */
const KEY = new RegExp(`(?:^|[^0-9a-z])(${GROUP}(?:[\\s-]*${GROUP}){7})(?![0-9a-f])`);

/**
 * @param {string} pasted the key alone, or all of the file or note that it was kept in
 * @returns {string | null} its bare digits
 */
export function findRecoveryKey(pasted) {
  const text = pasted
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .replace(/\p{Pd}/gu, "-")
    .toLowerCase();
  // A key has no such letters, so whoever copied it from paper meant the digits.
  const typed = text.replaceAll("o", "0").replace(/[il]/g, "1");
  const found = KEY.exec(text) ?? KEY.exec(typed.replace(/[^0-9a-z]/g, ""));
  return found?.[1].replace(/[\s-]/g, "") ?? null;
}

/** @param {string} key */
export function keyGroups(key) {
  return key.match(/[0-9a-f]{5}/gi) ?? [];
}
