/** The table on a big screen that everyone plays to from their phones. */

/** @import { Lifetime } from "../core/lifetime.js" */
/** @import { Session } from "../core/session.js" */

import { el, setChildren, setText } from "../core/dom.js";
import { showLoaded } from "../core/loading.js";
import { setTitle } from "../core/title.js";
import { counted, limitsInWords } from "../core/words.js";
import { mountTable } from "../table/table.js";
import { follow } from "./live.js";

/**
 * @param {HTMLElement} screen
 * @param {Session} session
 * @param {Lifetime} lifetime
 */
export function showTvScreen(screen, session, lifetime) {
  const felt = el("div", { class: "room-felt" });
  const name = el("h1", { dir: "auto" });
  const limits = el("p");
  const crowd = el("p");
  const invite = el("div", { class: "tv-invite" });
  const caption = el("div", { class: "tv-caption" }, name, limits, crowd);
  setChildren(screen, el("main", { class: "tv" }, felt, caption, invite));
  lifetime.add(
    mountTable(felt, session, { display: true }).destroy,
    follow(
      session,
      (table) => ({
        title: table.name,
        stakes: `${limitsInWords(table.rules)} · ${counted(table.rules.decks, "deck")}`,
        watching: session.audience.count,
        waiting: table.queue.length,
      }),
      ({ title, stakes, watching, waiting }) => {
        setText(name, title);
        setTitle(title);
        setText(limits, stakes);
        setText(
          crowd,
          [watching && `${watching} watching`, waiting && `${waiting} waiting for a seat`]
            .filter(Boolean)
            .join(" · "),
        );
      },
    ),
  );
  showLoaded(invite, async () => {
    const [{ qrCode, spokenCode }, { code, link, qr }] = await Promise.all([
      import("../core/sharing.js"),
      session.request("get_invite"),
    ]);
    return [
      qrCode(qr, "QR code of the room link"),
      el("span", { class: "eyebrow" }, "Scan to play"),
      spokenCode(code),
      el("small", null, new URL(link).host),
    ];
  });
  stayAwake(lifetime);
}

/**
 * Nobody touches a TV, so it would dim. Plain http has no wake lock, and a browser may refuse one.
 * @param {Lifetime} lifetime
 */
function stayAwake(lifetime) {
  /** @type {Promise<WakeLockSentinel | null> | undefined} */
  let lock;
  const hold = () => {
    if (!document.hidden) lock = navigator.wakeLock?.request().catch(() => null);
  };
  hold();
  lifetime.listen(document, "visibilitychange", hold);
  lifetime.add(() => lock?.then((held) => held?.release()));
}
