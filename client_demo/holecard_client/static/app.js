/** Starts the session, and shows the screen that the address names. */

import { showConnection } from "./core/connection.js";
import { closeDialogs } from "./core/dialog.js";
import { el } from "./core/dom.js";
import { showNotice } from "./core/notice.js";
import { getPreference, setPreference } from "./core/preferences.js";
import { onRoute, takeTransferCode } from "./core/router.js";
import { Session } from "./core/session.js";
import { toast } from "./core/toast.js";
import { loadScreen } from "./screens.js";

const screen = /** @type {HTMLElement} */ (document.getElementById("screen"));
const scheme = location.protocol === "https:" ? "wss" : "ws";
const session = new Session(`${scheme}://${location.host}/ws`, getPreference("token", null));
let closeScreen = () => {};
let visits = 0;

session.on("welcome", ({ token }) => setPreference("token", token));
session.on("forgotten", () =>
  toast("This server no longer knows your player, so you start afresh."),
);
showConnection(session);

// A phone that slept can hand back a socket that looks open and is dead.
document.addEventListener("visibilitychange", () => document.hidden || session.probe());
addEventListener("pageshow", (event) => event.persisted && session.probe());
addEventListener("online", () => session.probe());
addEventListener("offline", () => session.probe());
addEventListener("hashchange", connect);
connect();

onRoute(async (route) => {
  const visit = ++visits;
  const open = await loadScreen(route).catch(() => couldNotLoad);
  if (visit !== visits) return;
  if (visit > 1) closeDialogs();
  closeScreen();
  closeScreen = open(screen, session, route);
  scrollTo(0, 0);
});

async function connect() {
  const code = takeTransferCode();
  if (code) await (await import("./lobby/transfer.js")).acceptTransfer(session, code);
  else session.probe();
}

function couldNotLoad() {
  showNotice(
    screen,
    {
      icon: "alert",
      title: "The page did not load",
      text: "Check your connection, then try again.",
    },
    el("button", { class: "button primary", onclick: () => location.reload() }, "Try again"),
  );
  return () => {};
}
