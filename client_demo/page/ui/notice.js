/** A whole screen that says one thing: loading, a dead link, a closed room. */

/** @import { Children } from "./dom.js" */
/** @import { IconName } from "./icons.js" */

import { followLink, LOBBY } from "../core/router.js";
import { t } from "../text/text.js";
import { el, setChildren } from "./dom.js";
import { icon } from "./icons.js";
import { setTitle } from "./title.js";

/**
 * @param {HTMLElement} screen
 * @param {{ icon?: IconName, title: string, text?: string }} notice without an icon, it is a wait
 * @param {Children[]} content
 */
export function showNotice(screen, notice, ...content) {
  const heading = el("h1", { tabindex: -1 }, notice.title);
  setChildren(
    screen,
    el(
      "main",
      { class: "notice" },
      notice.icon
        ? el("span", { class: "medallion" }, icon(notice.icon))
        : el("span", { class: "spinner" }),
      heading,
      notice.text && el("p", { class: "prose" }, notice.text),
      ...content,
    ),
  );
  setTitle(notice.title);
  (screen.querySelector("input") ?? heading).focus();
}

/**
 * What a list shows while it has nothing in it.
 * @param {IconName} name
 * @param {string} title
 * @param {string} text
 * @param {Children[]} content
 */
export function emptyState(name, title, text, ...content) {
  return el(
    "div",
    { class: "empty-state" },
    el("span", { class: "medallion" }, icon(name)),
    el("strong", null, title),
    el("p", null, text),
    ...content,
  );
}

/** @param {string} kind of button */
export function toLobby(kind) {
  return el("a", { class: `button ${kind}`, href: LOBBY, onclick: followLink }, t("ui.toLobby"));
}
