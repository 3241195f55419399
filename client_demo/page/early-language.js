/** Prepares the language while the bundle is still on its way. */

import { localeFor, preferredLanguage } from "./core/preferred-language.js";
import { listed, pluralForm, setLocales } from "./text/formats.js";
import { dollars } from "./text/money.js";

const language = preferredLanguage();
const { src } = /** @type {HTMLScriptElement} */ (document.currentScript);
const href = new URL(`${language}.json`, src).href;
const hint = { rel: "preload", as: "fetch", crossOrigin: "anonymous", href };
document.head.append(Object.assign(document.createElement("link"), hint));

// A browser loads a locale's data at its first use, which on a slow phone takes a fifth of a second.
setTimeout(() => {
  setLocales(language, localeFor(language));
  dollars(0);
  pluralForm(0, "cardinal");
  listed([]);
});
