/** Starts the session, and shows the screen that the address names. */

import { isOutdated, serverAnswers } from "./core/edition.js";
import { Identity } from "./core/identity.js";
import { knownTournament } from "./core/known-tournaments.js";
import { loadLanguage, onLanguage } from "./core/language.js";
import { preferredLanguage } from "./core/preferred-language.js";
import { pause } from "./core/retry.js";
import { ROOT } from "./core/root.js";
import { codeInAddress, onRoute, takeTransferCode } from "./core/router.js";
import { seatsHeld } from "./core/seats.js";
import { Session } from "./core/session.js";
import { showAnnouncements } from "./features/announcement.js";
import { acceptTransfer } from "./features/profile/transfer.js";
import { openLobby } from "./screens/lobby/lobby.js";
import { openTournament } from "./screens/on-demand.js";
import { openRoom } from "./screens/room/room.js";
import { rememberContact, showShutOut } from "./screens/shut-out.js";
import { t } from "./text/text.js";
import { showConnection } from "./ui/connection.js";
import { closeDialogs, dialogActions, dialogBody, openDialog } from "./ui/dialog.js";
import { el } from "./ui/dom.js";
import { setSiteName } from "./ui/title.js";
import { toast } from "./ui/toast.js";

const UPGRADE_CHECK_MS = 250;
const LANGUAGE_RETRY_MS = 1000;

const screen = /** @type {HTMLElement} */ (document.getElementById("screen"));
const scheme = location.protocol === "https:" ? "wss" : "ws";
const identity = new Identity();
const session = new Session(`${scheme}://${location.host}${ROOT}/ws`, identity, codeInAddress());
/** @type {(() => void) | undefined} */
let closeScreen;
/** @type {import("./core/router.js").Route | undefined} */
let shown;

if (document.getElementById("too-old")?.hidden) {
  identity.readCookieAhead();
  loadFirstLanguage().then(start);
}

/** Nothing can be said without it, so this goes on trying. */
async function loadFirstLanguage() {
  while (
    await loadLanguage(preferredLanguage()).then(
      () => false,
      () => true,
    )
  ) {
    await pause(LANGUAGE_RETRY_MS);
    if ((await serverAnswers()) && isOutdated()) location.reload();
  }
}

function start() {
  identity.on("changed", () => session.reconnect());
  identity.on("restored", ({ player }) =>
    toast(t("player.welcomeBack", { name: player.name }), "success"),
  );
  identity.on("unknown", () => toast(t("app.unknownPlayer")));
  identity.on("unsaved", warnOfNoStorage);
  session.on("welcome", () => setSiteName(session.site.name));
  showConnection(session);
  showAnnouncements(session);
  rememberContact(session);
  followShutOut();

  // A phone that slept can hand back a socket that looks open and is dead.
  document.addEventListener("visibilitychange", () => document.hidden || session.probe());
  addEventListener("pageshow", (event) => event.persisted && session.probe());
  addEventListener("online", () => session.probe());
  addEventListener("offline", () => session.probe());
  addEventListener("hashchange", connect);
  connect();
  onRoute(show);
  // Rooms and tournaments see to themselves, because closing one gives up a seat.
  onLanguage(() => shown && (!shown.table || session.shutOut) && show(shown));

  const upgrade = setInterval(() => {
    if (!isOutdated() || !losesNothingByReloading()) return;
    clearInterval(upgrade);
    location.reload();
  }, UPGRADE_CHECK_MS);
}

/** @param {import("./core/router.js").Route} route */
function show(route) {
  shown = route;
  if (closeScreen) closeDialogs();
  closeScreen?.();
  if (session.shutOut) {
    closeScreen = () => {};
    return showShutOut(screen, session, session.shutOut);
  }
  // A code is taken for a room's until the server says otherwise.
  const open = knownTournament(route.table) ? openTournament : openRoom;
  closeScreen = route.table ? open(screen, session, route) : openLobby(screen, session);
  scrollTo(0, 0);
}

/** The address stays as it is, so whoever is let in again comes back to the same place. */
function followShutOut() {
  /** @type {Session["shutOut"]} */
  let told = null;
  const update = () => {
    if (session.shutOut === told) return;
    told = session.shutOut;
    if (shown) show({ table: shown.table, query: shown.query });
  };
  session.on("shut_out", update);
  session.on("welcome", update);
}

function connect() {
  const code = takeTransferCode();
  if (code) acceptTransfer(session, code);
  else session.probe();
}

function losesNothingByReloading() {
  const { table, me, backing } = session;
  const isBacking = backing?.amount && backing.round === table?.round;
  const isPlaying = isBacking || (table && seatsHeld(table, me.id).some(({ bet }) => bet > 0));
  const isTyping =
    document.activeElement instanceof HTMLInputElement && document.activeElement.value;
  const isReading = document.querySelector("dialog");
  return session.isIdle && identity.survivesReload && !isPlaying && !isTyping && !isReading;
}

function warnOfNoStorage() {
  const dialog = openDialog(
    { title: t("app.noStorage.title") },
    dialogBody(el("p", { class: "prose" }, t("app.noStorage.text"))),
    dialogActions(
      el(
        "button",
        { class: "button primary", onclick: () => dialog.close() },
        t("app.noStorage.dismiss"),
      ),
    ),
  );
}
