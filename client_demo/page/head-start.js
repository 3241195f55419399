/** Does what it can while the bundle is still on its way, and the browser would be idle. */

import { localeFor, preferredLanguage } from "./core/preferred-language.js";
import { listed, pluralForm, setLocales } from "./text/formats.js";
import { dollars } from "./text/money.js";
import { CHIP_PICTURES } from "./ui/art/chips.js";
import { el } from "./ui/dom.js";

const LARGEST_USUAL_CHIP = 500_00;

const language = preferredLanguage();
const { src } = /** @type {HTMLScriptElement} */ (document.currentScript);
const href = new URL(`${language}.json`, src).href;
document.head.append(el("link", { rel: "preload", as: "fetch", crossorigin: "anonymous", href }));

// A browser loads a locale's data at its first use, which on a slow phone takes a fifth of a second.
setTimeout(() => {
  setLocales(language, localeFor(language));
  dollars(0);
  pluralForm(0, "cardinal");
  listed([]);
});

// It also takes a frame or more over each picture, and keeps it while an element holds it.
for (const [cents, picture] of CHIP_PICTURES) {
  if (cents < 1_00 || cents > LARGEST_USUAL_CHIP) continue;
  setTimeout(() => document.head.append(el("img", { src: picture, alt: "" })));
}
