/**
 * The address bar: `/` is the lobby, `/t/ID` a table or a tournament, `/t/ID?tv` its TV view, and
 * `/t/ID?table=ID` one of a tournament's tables. All of them are under the site's root.
 */

import { ROOT } from "./root.js";

/**
 * @typedef {object} Intent What to do on arriving. A reload forgets it.
 * @property {"here" | "anywhere"} [sit] `anywhere` moves on from a table that has filled
 * @property {boolean} [invite]
 *
 * @typedef {Intent & { table: string, query: URLSearchParams }} Route `table` is empty in the lobby
 * @typedef {() => Promise<boolean> | null} Guard asks whether to go, or is null with nothing to ask
 */

export const LOBBY = `${ROOT}/`;

/** @type {(route: Route) => void} */
let listener = () => {};
/** @type {Guard | null} */
let guard = null;
let shown = "";
/** Each entry of the history is numbered, so that a move through it can be undone. */
let entry = Number(history.state?.entry ?? 0);
let hasAgreedToGo = false;

/** @param {(route: Route) => void} show called at once, and whenever the address changes */
export function onRoute(show) {
  listener = show;
  history.replaceState({ ...history.state, entry }, "");
  addEventListener("popstate", moved);
  announce();
}

/**
 * Puts `ask` before every way off this screen: links, Back and Forward.
 * @param {Guard} ask
 * @returns {() => void} takes it away
 */
export function guardScreen(ask) {
  guard = ask;
  catchBack();
  return () => {
    guard = null;
  };
}

/** Back from the first entry would leave the page unasked, so that entry gets a twin. */
export function catchBack() {
  if (entry === 0) history.pushState({ entry: ++entry }, "");
}

/**
 * @param {string} path
 * @param {Intent} [intent]
 */
export async function navigate(path, intent) {
  const question = guard?.();
  if (question && !(await question)) return;
  history.pushState({ entry: ++entry, from: location.pathname + location.search }, "", path);
  announce(intent);
}

/**
 * Goes on to another address, and leaves this one out of the history.
 * @param {string} path
 * @param {Intent} [intent]
 */
export function redirect(path, intent) {
  history.replaceState({ entry }, "", path);
  announce(intent);
}

/**
 * Leaves for the screen above this one: by going back, if that is where I came from.
 * @param {string} path
 */
export function goUp(path) {
  if (history.state?.from === path) history.back();
  else redirect(path);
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
  return `${ROOT}/t/${encodeURIComponent(table)}`;
}

/**
 * @param {string} code
 * @param {string} table one of the tournament's
 */
export function tournamentPath(code, table) {
  return `${tablePath(code)}?table=${encodeURIComponent(table)}`;
}

/** Reads `#transfer=CODE`, and takes it out of the address bar and the history. */
export function takeTransferCode() {
  const code = new URLSearchParams(location.hash.slice(1)).get("transfer");
  if (code) history.replaceState({ entry }, "", location.pathname + location.search);
  return code;
}

/** Takes the round out of the address bar, once it has been seen. */
export function forgetLinkedRound() {
  const address = new URL(location.href);
  address.searchParams.delete("round");
  history.replaceState(history.state, "", address);
}

/** Back or Forward closes the dialog on top if there is one, and otherwise asks the guard. */
async function moved() {
  // An entry without a number is new: only the fragment of the address was changed.
  if (!history.state) return history.replaceState({ entry: ++entry }, "");
  const steps = history.state.entry - entry;
  if (steps === 0) return;
  const dialog = [...document.querySelectorAll("dialog")].findLast(({ open }) => open);
  const question = !dialog && !hasAgreedToGo && guard?.();
  if (!hasAgreedToGo && (dialog || question)) {
    history.go(-steps);
    dialog?.close();
    hasAgreedToGo = Boolean(await question);
    if (hasAgreedToGo) history.go(steps);
    return;
  }
  hasAgreedToGo = false;
  entry += steps;
  if (screenOf() !== shown) announce();
  else if (entry > 0) return;
  else if (guard) redirect(LOBBY);
  else history.back();
}

function screenOf() {
  const query = new URLSearchParams(location.search);
  return `${location.pathname} ${query.has("tv")} ${query.get("table")}`;
}

/** @param {Intent} [intent] */
function announce(intent) {
  shown = screenOf();
  listener({ ...intent, table: codeInAddress(), query: new URLSearchParams(location.search) });
}

/** Of a table or a tournament. Empty in the lobby. */
export function codeInAddress() {
  const path = location.pathname.slice(ROOT.length);
  // A chat app may take the full stop or the bracket after a link for a part of it.
  const typed = /^\/t\/([^/]+?)[.,;:!)]*(?:\/|$)/.exec(path)?.[1] ?? "";
  return typed.replace(/%20|-/g, "").toUpperCase();
}
