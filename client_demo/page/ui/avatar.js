/** A person's initial on a disc whose colour comes from their id. */

/** @import { Player } from "../core/protocol.d.ts" */

import { shownName } from "../core/words.js";
import { el } from "./dom.js";
import { icon } from "./icons.js";

/**
 * @param {Player} player
 * @param {boolean} [bot]
 */
export function avatar(player, bot = false) {
  const initial = [...shownName(player)][0]?.toUpperCase();
  const disc = el("span", { class: "avatar", "aria-hidden": true }, bot ? icon("bot") : initial);
  return tinted(disc, player);
}

/**
 * Gives an element the person's `--hue`.
 * @param {HTMLElement} element
 * @param {Player} player
 */
export function tinted(element, player) {
  const hue = [...player.id].reduce((sum, char) => (sum * 31 + char.charCodeAt(0)) % 360, 7);
  element.style.setProperty("--hue", String(hue));
  return element;
}
