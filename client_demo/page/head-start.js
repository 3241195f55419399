/** Does what it can while the bundle is still on its way, and the browser would be idle. */

import { localeFor, preferredLanguage } from "./core/preferred-language.js";
import { listed, pluralForm, setLocales } from "./text/formats.js";
import { dollars } from "./text/money.js";
import { CHIP_PICTURES } from "./ui/art/chips.js";
import { el } from "./ui/dom.js";

const LARGEST_USUAL_CHIP = 500_00;
/** By weight, the sizes in pixels of the text that a first deal brings. */
const DEAL_FONTS = {
  400: [13, 16],
  600: [12, 13, 15.64],
  700: [12, 13, 14, 15, 20],
  900: [15, 17],
};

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

// The same goes for each size and weight of a font.
setTimeout(() => {
  const samples = el("div", { class: "font-samples" });
  for (const [fontWeight, sizes] of Object.entries(DEAL_FONTS)) {
    for (const size of sizes) {
      const sample = samples.appendChild(el("div"));
      Object.assign(sample.style, { fontWeight, fontSize: `${size}px` });
    }
  }
  document.body?.append(samples);
});
