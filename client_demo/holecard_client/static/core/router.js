/** The address bar: `/` is the lobby, `/t/ID` a table, `/t/ID?tv` its TV view. */

/**
 * @typedef {{ sit?: boolean, invite?: boolean }} Intent what to do on arriving; a reload forgets it
 * @typedef {Intent & { table: string, query: URLSearchParams }} Route `table` is empty in the lobby
 */

/** @type {(route: Route) => void} */
let listener = () => {};
let shown = "";

/** @param {(route: Route) => void} show called at once, and whenever the address changes */
export function onRoute(show) {
  listener = show;
  addEventListener("popstate", () => shown !== location.pathname + location.search && announce());
  announce();
}

/**
 * @param {string} path
 * @param {Intent} [intent]
 */
export function navigate(path, intent) {
  history.pushState(null, "", path);
  announce(intent);
}

/**
 * For a link's `onclick`: stays in the page, unless a new tab was asked for.
 * @param {MouseEvent} event
 */
export function followLink(event) {
  if (event.metaKey || event.ctrlKey || event.shiftKey) return;
  event.preventDefault();
  navigate(/** @type {HTMLAnchorElement} */ (event.currentTarget).href);
}

/** @param {string} table */
export function tablePath(table) {
  return `/t/${encodeURIComponent(table)}`;
}

/**
 * A code as people type it (`k7m-4qx`), in its one spelling (`K7M4QX`).
 * @param {string} typed
 */
export function plainCode(typed) {
  return typed.replace(/%20|[\s-]/g, "").toUpperCase();
}

/** Reads `#transfer=CODE`, and takes it out of the address bar and the history. */
export function takeTransferCode() {
  const code = new URLSearchParams(location.hash.slice(1)).get("transfer");
  if (code) history.replaceState(null, "", location.pathname + location.search);
  return code;
}

/** Takes the query out of the address bar, once what it asked for has been seen. */
export function forgetQuery() {
  history.replaceState(null, "", location.pathname);
  shown = location.pathname;
}

/** @param {Intent} [intent] */
function announce(intent) {
  shown = location.pathname + location.search;
  const table = plainCode(/^\/t\/([^/]+)/.exec(location.pathname)?.[1] ?? "");
  listener({ ...intent, table, query: new URLSearchParams(location.search) });
}
