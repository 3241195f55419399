/** The language switch. */

import { switchLanguage } from "../core/language.js";
import { LANGUAGES } from "../text/languages.js";
import { t } from "../text/text.js";
import { actionButton } from "../ui/buttons.js";
import { dialogBody, openDialog } from "../ui/dialog.js";
import { el } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { toast } from "../ui/toast.js";

export function openLanguages() {
  const current = document.documentElement.lang;
  /** @param {string} code */
  async function choose(code) {
    try {
      if (code !== current) await switchLanguage(code);
      dialog.close();
    } catch {
      toast(t("language.failed"), "error");
    }
  }
  // Each is named in its own words, for someone who cannot read the page as it is.
  const rows = Object.entries(LANGUAGES).map(([code, name]) =>
    actionButton(
      { class: "menu-row language-row", lang: code, "aria-current": String(code === current) },
      () => choose(code),
      icon("check"),
      el("strong", null, name),
    ),
  );
  const dialog = openDialog(
    { title: t("language.title") },
    dialogBody(el("div", { class: "menu-rows" }, rows)),
  );
}

/** For a screen that has no menu. */
export function languageButton() {
  const name = LANGUAGES[document.documentElement.lang];
  return actionButton(
    { class: "button quiet language-button", "aria-label": t("language.current", { name }) },
    openLanguages,
    icon("globe"),
    el("span", null, name),
  );
}
