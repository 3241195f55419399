/** Where on its host this site is. */

const icon = document.querySelector('link[rel="icon"]')?.getAttribute("href") ?? "";

/** Such as `/club`, or empty. The server puts it before the address of every file in the page. */
export const ROOT = icon.slice(0, Math.max(0, icon.lastIndexOf("/static/")));

/**
 * What someone would type to reach the site of a link, such as `example.org/club`.
 * @param {string} link to a table or a tournament
 */
export function siteAddress(link) {
  const { host, pathname } = new URL(link);
  return host + pathname.replace(/\/t\/[^/]*$/, "");
}
