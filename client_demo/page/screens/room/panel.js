/** Chat, people and the log: a column beside a wide table, a sheet over a narrow one. */

/** @import { Lifetime } from "../../core/lifetime.js" */

import { getPreference, setPreference } from "../../core/preferences.js";
import { t } from "../../text/text.js";
import { iconButton } from "../../ui/buttons.js";
import { openDialog } from "../../ui/dialog.js";
import { el, setText } from "../../ui/dom.js";

/**
 * @typedef {"chat" | "people" | "log"} Tab
 * @typedef {ReturnType<typeof createPanel>} Panel
 */

/**
 * @param {Lifetime} lifetime
 * @param {Partial<Record<Tab, HTMLElement>>} given each page gets an "open" event when it is turned to
 */
export function createPanel(lifetime, given) {
  const pages = /** @type {Record<Tab, HTMLElement>} */ (given);
  const wide = matchMedia("(min-width: 1100px)");
  const names = /** @type {Tab[]} */ (Object.keys(pages));
  const tabs = names.map((name) => {
    const page = pages[name];
    const label = t(`room.tab.${name}`);
    page.id = `page-${name}`;
    page.setAttribute("role", "tabpanel");
    page.setAttribute("aria-label", label);
    return el(
      "button",
      { role: "tab", "aria-controls": page.id, onclick: () => show(name) },
      label,
    );
  });
  const tablist = el("div", { class: "tabs", role: "tablist", onkeydown: moveBetweenTabs }, tabs);
  const content = el("div", { class: "panel" }, tablist, Object.values(pages));
  const column = el("aside", { class: "room-side", "aria-label": t("room.panel") }, content);
  const badge = el("span", { class: "unread", "aria-hidden": true });
  const first = given.chat ? "chat" : "people";
  const toggle = iconButton(first, t(`room.tab.${first}`), () =>
    isOpen() ? hide() : show(unread ? "chat" : current),
  );
  toggle.append(badge);
  /** @type {HTMLDialogElement | null} */
  let sheet = null;
  /** @type {Tab} */
  let current = first;
  let unread = 0;

  function isOpen() {
    return wide.matches ? getPreference("panel", true) : sheet !== null;
  }

  /** @param {Tab} name */
  function show(name) {
    current = name;
    pages[name].dispatchEvent(new Event("open"));
    if (wide.matches) setPreference("panel", true);
    else if (!sheet) {
      sheet = openDialog({ title: t("room.panel"), kind: "sheet" }, content);
      sheet.addEventListener("close", () => {
        sheet = null;
        column.append(content);
        refresh();
      });
    }
    refresh();
  }

  function hide() {
    if (wide.matches) setPreference("panel", false);
    sheet?.close();
    refresh();
  }

  function refresh() {
    column.hidden = !(wide.matches && isOpen());
    if (isOpen() && current === "chat") unread = 0;
    names.forEach((name, index) => {
      pages[name].hidden = name !== current;
      tabs[index].setAttribute("aria-selected", String(name === current));
      tabs[index].tabIndex = name === current ? 0 : -1;
      tabs[index].classList.toggle("has-unread", name === "chat" && unread > 0);
    });
    setText(badge, unread > 9 ? "9+" : unread ? String(unread) : "");
    toggle.setAttribute(
      "aria-label",
      unread ? t("chat.unread", { count: unread }) : t(`room.tab.${first}`),
    );
    toggle.setAttribute("aria-expanded", String(isOpen()));
  }

  /** @param {KeyboardEvent} event */
  function moveBetweenTabs(event) {
    const step = { ArrowLeft: names.length - 1, ArrowRight: 1 }[event.key];
    if (!step) return;
    const index = (names.indexOf(current) + step) % names.length;
    show(names[index]);
    tabs[index].focus();
  }

  lifetime.listen(wide, "change", () => (sheet ? sheet.close() : refresh()));
  pages[first].dispatchEvent(new Event("open"));
  refresh();

  return {
    element: column,
    toggle,
    show,
    isChatShowing: () => isOpen() && current === "chat",
    countUnread() {
      unread++;
      refresh();
    },
  };
}
