/** What the site's operator has to say to everyone, and the time left before a restart. */

/** @import { AnnouncementView } from "../core/protocol.d.ts" */
/** @import { Session } from "../core/session.js" */

import { onLanguage } from "../core/language.js";
import { Lifetime } from "../core/lifetime.js";
import { getPreference, setPreference } from "../core/preferences.js";
import { t, withElements } from "../text/text.js";
import { el, setChildren, setText } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { showStrip } from "../ui/strip.js";
import { toast } from "../ui/toast.js";

const TICK_MS = 250;

/** @param {Session} session */
export function showAnnouncements(session) {
  const shown = new Lifetime();
  /** @type {AnnouncementView | null} */
  let latest = null;

  function draw() {
    shown.end();
    const isDismissed = getPreference("dismissed", 0) === latest?.until;
    if (latest && (latest.text || latest.restart_at) && !isDismissed) show(session, latest, shown);
  }

  onLanguage(draw);
  session.on("shut_out", () => {
    latest = null;
    draw();
  });
  session.on("announcement", (announcement) => {
    // A connection that is made after the time of the restart is to the new server.
    const isAhead = (announcement?.restart_at ?? 0) > session.now();
    const news = announcement && (isAhead ? announcement : { ...announcement, restart_at: null });
    if (JSON.stringify(news) === JSON.stringify(latest)) return;
    latest = news;
    draw();
  });
}

/**
 * @param {Session} session
 * @param {AnnouncementView} announcement
 * @param {Lifetime} shown
 */
function show(session, { text, restart_at, until }, shown) {
  const clock = el("span", { role: "timer", "aria-live": "off" });
  const restart = el("strong", null, withElements("announcement.restart", { time: clock }));
  const words = el("p", { tabindex: 0 }, restart_at && restart, " ", el("bdi", null, text));

  function tick() {
    if (session.now() >= until) return shown.end();
    if (!restart_at || !restart.contains(clock)) return;
    const left = Math.ceil((restart_at - session.now()) / 1000);
    if (left > 0) setText(clock, onAClock(left));
    else setChildren(restart, t("announcement.restart.now"));
  }

  const ticker = setInterval(tick, TICK_MS);
  const dismissed = () => setPreference("dismissed", until);
  const options = { label: t("announcement.label"), dismiss: t("announcement.dismiss"), dismissed };
  shown.add(() => clearInterval(ticker), showStrip(options, icon("alert"), words));
  tick();
  // A dialog dims the strip, and hides it from a screen reader.
  if (words.isConnected && document.querySelector("dialog[open]")) toast(words.textContent ?? "");
}

/**
 * `4:05`, `1:04:05`
 * @param {number} seconds
 */
function onAClock(seconds) {
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  const shown = parts[0] ? parts : parts.slice(1);
  return shown.map((part, index) => String(part).padStart(index ? 2 : 1, "0")).join(":");
}
