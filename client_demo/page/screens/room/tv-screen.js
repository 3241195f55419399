/** The table on a big screen that everyone plays to from their phones. */

/** @import { Lifetime } from "../../core/lifetime.js" */
/** @import { TableView } from "../../core/protocol.d.ts" */
/** @import { Session } from "../../core/session.js" */

import { siteAddress } from "../../core/root.js";
import { hasRoom } from "../../core/seats.js";
import { limitsInWords } from "../../core/words.js";
import { languageButton } from "../../features/language.js";
import { rotationLine } from "../../table/phrases.js";
import { mountTable } from "../../table/table.js";
import { placeName } from "../../text/names.js";
import { t } from "../../text/text.js";
import { el, setChildren, setText } from "../../ui/dom.js";
import { follow } from "../../ui/live.js";
import { showLoaded } from "../../ui/loading.js";
import { groupedCode, qrCode } from "../../ui/sharing.js";
import { setTitle } from "../../ui/title.js";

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
  const turns = el("p", { class: "tv-rotation" });
  const prompt = el("strong", { class: "tv-prompt" });
  const invite = el("div", { class: "tv-invite" });
  const caption = el("div", { class: "tv-caption" }, name, limits, crowd, turns);
  setChildren(
    screen,
    el(
      "main",
      { class: "tv" },
      felt,
      el("div", { class: "tv-side" }, caption, invite),
      languageButton(),
    ),
  );
  lifetime.add(
    mountTable(felt, session).destroy,
    follow(
      session,
      (table) => ({
        title: placeName(table.name),
        stakes: t("tv.stakes", { limits: limitsInWords(table.rules), count: table.rules.decks }),
        watching: session.audience.count,
        waiting: table.queue.length,
        rotation: rotationLine(table, ""),
        scan: scanPrompt(table),
      }),
      ({ title, stakes, watching, waiting, rotation, scan }) => {
        setText(turns, rotation ?? "");
        setText(prompt, scan);
        setText(name, title);
        setTitle(title);
        setText(limits, stakes);
        setText(
          crowd,
          [
            watching && t("room.watching", { count: watching }),
            waiting && t("tv.waiting", { count: waiting }),
          ]
            .filter(Boolean)
            .join(" · "),
        );
      },
    ),
  );
  showLoaded(invite, async () => {
    const { code, link, qr } = await session.request("get_invite");
    return [
      qrCode(qr, t("invite.share.room.qr")),
      prompt,
      groupedCode(code),
      el("small", null, siteAddress(link)),
    ];
  });
  stayAwake(lifetime);
}

/** @param {TableView} table */
function scanPrompt(table) {
  const { queue, hosting, settings, rules } = table;
  if (hosting.closing) return t("tv.scan.closing");
  if (hosting.locked) return t("tv.scan.locked");
  const isFull = queue.length > 0 || !hasRoom(table);
  const way = !isFull ? "play" : rules.bet_behind ? "behind" : "full";
  return t(settings.protected ? `tv.scan.password.${way}` : `tv.scan.${way}`);
}

/**
 * Nobody touches a TV, so it would dim. Plain http has no wake lock, and a browser may refuse one.
 * @param {Lifetime} lifetime
 */
export function stayAwake(lifetime) {
  /** @type {Promise<WakeLockSentinel | null> | undefined} */
  let lock;
  const hold = () => {
    if (!document.hidden) lock = navigator.wakeLock?.request().catch(() => null);
  };
  hold();
  lifetime.listen(document, "visibilitychange", hold);
  lifetime.add(() => lock?.then((held) => held?.release()));
}
