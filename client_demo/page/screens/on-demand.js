/** Stands in for the screens and dialogs of `later.js`, and loads them when one is first opened. */

/** @typedef {typeof import("../later.js")} Later */

import { t } from "../text/text.js";
import { el } from "../ui/dom.js";
import { showNotice, toLobby } from "../ui/notice.js";
import { toast } from "../ui/toast.js";

/** @type {Later | null} */
let later = null;
let failures = 0;
let latestPress = 0;

export const openChart = dialog("openChart");
export const openCoachSettings = dialog("openCoachSettings");
export const openHelp = dialog("openHelp");
export const openHistory = dialog("openHistory");
export const openHostControls = dialog("openHostControls");
export const openLinkedRound = dialog("openLinkedRound");
export const openNewRoomForm = dialog("openNewRoomForm");
export const openTournamentForm = dialog("openTournamentForm");

/** @type {Later["openTournament"]} */
export function openTournament(screen, session, route) {
  let isWanted = true;
  let close = () => {};
  async function open() {
    showNotice(screen, { title: t("tournament.finding") }, toLobby("quiet"));
    await load();
    if (!isWanted) return;
    const again = el("button", { class: "button primary", onclick: open }, t("ui.tryAgain"));
    if (later) close = later.openTournament(screen, session, route);
    else showNotice(screen, { icon: "alert", title: t("tournament.failed") }, again);
  }
  open();
  return () => {
    isWanted = false;
    close();
  };
}

/**
 * @template {keyof Later} Name
 * @param {Name} name
 * @returns {(...given: Parameters<Later[Name]>) => Promise<unknown>}
 */
function dialog(name) {
  return async (...given) => {
    const [press, place] = [++latestPress, location.pathname];
    if (!later) await load();
    // On a slow link, someone may have pressed again or moved on.
    if (press !== latestPress || place !== location.pathname) return;
    return later ? Reflect.apply(later[name], null, given) : toast(t("ui.loadFailed"), "error");
  };
}

async function load() {
  try {
    // A browser remembers an import that failed, so the next try needs another address.
    later ??= await import(new URL(`later.js?${failures}`, import.meta.url).href);
  } catch {
    failures++;
  }
}
