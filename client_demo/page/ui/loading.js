/** Content that has to be asked for: a spinner, then the answer, or why not and a way to retry. */

/** @import { Children } from "./dom.js" */

import { Refused } from "../core/requests.js";
import { t } from "../text/text.js";
import { el, setChildren } from "./dom.js";
import { emptyState } from "./notice.js";

/**
 * @param {HTMLElement} into
 * @param {() => Promise<Children>} load
 */
export async function showLoaded(into, load) {
  const spinner = el("span", { class: "spinner", role: "img", "aria-label": t("ui.loading") });
  setChildren(into, el("div", { class: "empty-state" }, spinner));
  try {
    setChildren(into, await load());
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    const retry = el(
      "button",
      { class: "button", onclick: () => showLoaded(into, load) },
      t("ui.tryAgain"),
    );
    setChildren(into, emptyState("alert", t("ui.loadFailed"), error.message, retry));
  }
}
