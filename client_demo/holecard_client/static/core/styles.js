/** Style sheets that are fetched with the part of the page that needs them. */

/** @type {Map<string, Promise<unknown>>} */
const asked = new Map();

/**
 * Never rejects: a part without its styles can still be used, and the next call tries again.
 * @param {string} path under `/static/`
 */
export function loadStyles(path) {
  const loading =
    asked.get(path) ??
    new Promise((resolve) => {
      const link = document.createElement("link");
      link.rel = "stylesheet";
      link.href = new URL(`../${path}`, import.meta.url).href;
      link.onload = resolve;
      link.onerror = () => resolve(asked.delete(path));
      document.head.append(link);
    });
  asked.set(path, loading);
  return loading;
}
