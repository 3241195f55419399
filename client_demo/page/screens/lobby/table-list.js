/** The lobby's tables, a page at a time, kept live by the server. */

/** @import { Lifetime } from "../../core/lifetime.js" */
/** @import { Tables } from "../../core/protocol.d.ts" */
/** @import { Session } from "../../core/session.js" */

import { Refused } from "../../core/requests.js";
import { t } from "../../text/text.js";
import { actionButton } from "../../ui/buttons.js";
import { el, redraw } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { emptyState } from "../../ui/notice.js";
import { tableCard } from "./table-card.js";

/**
 * @param {Session} session
 * @param {Lifetime} lifetime
 */
export function tableList(session, lifetime) {
  const placeholders = [0, 1, 2].map(() => el("div", { class: "table-card placeholder" }));
  const page = el("div", null, el("div", { class: "table-cards" }, placeholders));
  const heading = el("h2", { id: "tables-heading", tabindex: -1 }, t("lobby.tables.title"));
  /** @type {string[]} The cursor of each page after the first, up to this one. */
  let cursors = [];

  /** @param {string[]} wanted */
  async function turnTo(wanted) {
    try {
      const tables = await session.request("list_tables", { cursor: wanted.at(-1), watch: true });
      cursors = wanted;
      show(tables);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      const retry = actionButton(null, () => turnTo([]), t("ui.tryAgain"));
      redraw(page, emptyState("alert", t("lobby.tables.failed"), error.message, retry));
    }
  }

  /** @param {Tables} tables */
  function show({ tables, cursor }) {
    if (tables.length > 0) {
      const rows = tables.map((table) => tableCard(table, session));
      const cards = el("ul", { class: "table-cards" }, rows);
      redraw(page, cards, (cursor !== null || cursors.length > 0) && pager(cursor));
    } else if (cursors.length > 0) turnTo(cursors.slice(0, -1));
    else {
      const advice = session.site.may_host
        ? t("lobby.tables.none.text")
        : t("lobby.tables.none.ask");
      redraw(page, emptyState("chip", t("lobby.tables.none.title"), advice));
    }
  }

  /** @param {string | null} next */
  function pager(next) {
    /** @type {(wanted: string[]) => () => Promise<void>} */
    const go = (wanted) => () => turnTo(wanted).then(() => heading.focus());
    return el(
      "nav",
      { class: "pager", "aria-label": t("lobby.pager.label") },
      actionButton(
        { disabled: !cursors.length, "data-key": "previous" },
        go(cursors.slice(0, -1)),
        icon("back"),
        t("lobby.pager.previous"),
      ),
      t("lobby.pager.page", { page: cursors.length + 1 }),
      actionButton(
        { disabled: !next, "data-key": "next" },
        go([...cursors, next ?? ""]),
        t("lobby.pager.next"),
        icon("forward"),
      ),
    );
  }

  /** @type {Promise<unknown>} Redrawing between a press and its release would swallow the click. */
  let released = Promise.resolve();
  let release = () => {};
  page.addEventListener("pointerdown", () => {
    release();
    released = new Promise((resolve) => {
      release = () => void setTimeout(resolve);
    });
  });
  for (const type of ["pointerup", "pointercancel", "contextmenu"]) {
    lifetime.listen(window, type, () => release());
  }

  const live = el("span", { class: "live-mark" }, t("lobby.tables.live"));
  const showLive = () => live.toggleAttribute("hidden", session.status !== "online");
  lifetime.add(
    session.on("tables", (tables) => released.then(() => show(tables))),
    session.on("welcome", () => turnTo(cursors)),
    session.on("status", showLive),
  );
  showLive();
  if (session.me.id) turnTo([]);
  return el(
    "section",
    { class: "open-tables", "aria-labelledby": heading.id },
    el("div", { class: "open-tables-head" }, heading, live),
    page,
  );
}
