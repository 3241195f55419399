/** What the room's hosts did while this page was not looking, from the server's record. */

/** @import { HostAct } from "../../core/protocol.d.ts" */
/** @import { Session } from "../../core/session.js" */

import { Refused } from "../../core/requests.js";
import { retryWhileLimited } from "../../core/retry.js";
import { shownName } from "../../core/words.js";
import { narrateHostAct } from "../../table/narrator.js";
import { dateAndTime } from "../../text/formats.js";
import { t } from "../../text/text.js";
import { actionButton } from "../../ui/buttons.js";
import { el, setChildren } from "../../ui/dom.js";

/**
 * The oldest act is at the top, under a button for earlier ones.
 * @param {HTMLElement} into
 * @param {Session} session
 * @param {{ after?: number, upTo?: number }} range of `seq`
 */
export function showHostLog(into, session, { after = -1, upTo }) {
  const lines = el("div", { tabindex: -1 });
  const top = el("div");

  /** @param {number | null} before */
  async function read(before) {
    const hadFocus = top.contains(document.activeElement);
    try {
      const page = await retryWhileLimited(() => session.request("get_host_log", { before }));
      const acts = page.acts.filter(({ seq }) => seq > after);
      lines.prepend(...acts.map(line).reverse());
      const hasEarlier = page.before !== null && acts.length === page.acts.length;
      setChildren(top, hasEarlier && readButton(t("log.earlierActs"), page.before));
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      setChildren(
        top,
        el("p", { class: "hint" }, error.message),
        readButton(t("log.tryAgain"), before),
      );
    }
    if (hadFocus) lines.focus({ preventScroll: true });
  }

  /** @type {(label: string, before: number | null) => HTMLElement} */
  const readButton = (label, before) =>
    actionButton({ class: "button quiet" }, () => read(before), label);

  read(upTo === undefined ? null : upTo + 1);
  into.append(el("div", { class: "host-log" }, top, lines));
}

/** @param {HostAct} act */
function line(act) {
  const when = dateAndTime(act.at, {
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
  });
  return el(
    "p",
    { class: "logged room-news" },
    narrateHostAct(act, shownName),
    " ",
    el("time", null, when),
  );
}
