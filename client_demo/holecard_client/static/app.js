/** Starts the session, and shows the screen that the address names. */

import { showConnection } from "./core/connection.js";
import { closeDialogs, dialogActions, dialogBody, openDialog } from "./core/dialog.js";
import { el } from "./core/dom.js";
import { isOutdated, serverAnswers } from "./core/edition.js";
import { Identity } from "./core/identity.js";
import { showNotice } from "./core/notice.js";
import { onRoute, takeTransferCode } from "./core/router.js";
import { Session } from "./core/session.js";
import { toast } from "./core/toast.js";
import { seatOf } from "./core/view.js";
import { isolated } from "./core/words.js";
import { loadScreen } from "./screens.js";

const UPGRADE_CHECK_MS = 250;

const screen = /** @type {HTMLElement} */ (document.getElementById("screen"));
const scheme = location.protocol === "https:" ? "wss" : "ws";
const identity = new Identity();
const session = new Session(`${scheme}://${location.host}/ws`, identity);
let closeScreen = () => {};
let visits = 0;

if (document.getElementById("too-old")?.hidden) start();

function start() {
  identity.on("changed", () => session.reconnect());
  identity.on("restored", ({ player }) =>
    toast(`Welcome back, ${isolated(player.name)}.`, "success"),
  );
  identity.on("unknown", () =>
    toast(
      "This server does not know your player, so you are a new guest for now. If it finds your player again, you get them back.",
    ),
  );
  identity.on("unsaved", warnOfNoStorage);
  showConnection(session);

  // A phone that slept can hand back a socket that looks open and is dead.
  document.addEventListener("visibilitychange", () => document.hidden || session.probe());
  addEventListener("pageshow", (event) => event.persisted && session.probe());
  addEventListener("online", () => session.probe());
  addEventListener("offline", () => session.probe());
  addEventListener("hashchange", connect);
  connect();
  onRoute(show);

  const upgrade = setInterval(() => {
    if (!isOutdated() || !losesNothingByReloading()) return;
    clearInterval(upgrade);
    location.reload();
  }, UPGRADE_CHECK_MS);
}

/** @param {import("./core/router.js").Route} route */
async function show(route) {
  const visit = ++visits;
  const open = await loadScreen(route).catch(explainFailedLoad);
  if (visit !== visits) return;
  if (visit > 1) closeDialogs();
  closeScreen();
  closeScreen = open(screen, session, route);
  scrollTo(0, 0);
}

async function connect() {
  const code = takeTransferCode();
  if (code) await (await import("./lobby/transfer.js")).acceptTransfer(session, code);
  else session.probe();
}

function losesNothingByReloading() {
  const seat = session.table && seatOf(session.table, session.me.id);
  const isPlaying = seat && (seat.bet > 0 || seat.hands.length > 0);
  const isTyping =
    document.activeElement instanceof HTMLInputElement && document.activeElement.value;
  const isReading = document.querySelector("dialog");
  return session.isIdle && identity.survivesReload && !isPlaying && !isTyping && !isReading;
}

function warnOfNoStorage() {
  const text =
    "This browser blocks site data. If you reload or close this tab, you lose your player, with its chips and its seat. To keep them, allow cookies and site data for this address.";
  const dialog = openDialog(
    { title: "You will not be remembered" },
    dialogBody(el("p", { class: "prose" }, text)),
    dialogActions(
      el("button", { class: "button primary", onclick: () => dialog.close() }, "Play anyway"),
    ),
  );
}

async function explainFailedLoad() {
  await serverAnswers();
  const text = isOutdated()
    ? "The server has been updated."
    : "Check your connection, then try again.";
  const reload = el(
    "button",
    { class: "button primary", onclick: () => location.reload() },
    "Try again",
  );
  return () => {
    showNotice(screen, { icon: "alert", title: "The page did not load", text }, reload);
    return () => {};
  };
}
