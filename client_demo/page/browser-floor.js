/** Tells a browser that is too old so. It is served as a plain script in old syntax. */

import { preferredLanguage } from "./core/preferred-language.js";
import { TOO_OLD } from "./text/languages.js";

// Chrome and Safari got color-mix() last of all that the page uses, and Firefox got :has() last.
const isNewEnough =
  "CSS" in window &&
  CSS.supports("color", "color-mix(in srgb, red, blue)") &&
  CSS.supports("selector(:has(a))");
const loading = document.getElementById("loading");
const tooOld = document.getElementById("too-old");
if (!isNewEnough && loading && tooOld) {
  const language = preferredLanguage();
  document.documentElement.lang = language;
  [tooOld.children[0].textContent, tooOld.children[1].textContent] = TOO_OLD[language];
  loading.remove();
  tooOld.hidden = false;
}
