/** Asks for the catalogue while the bundle is still on its way, which saves a round trip. */

import { preferredLanguage } from "./core/preferred-language.js";

const { src } = /** @type {HTMLScriptElement} */ (document.currentScript);
const href = new URL(`${preferredLanguage()}.json`, src).href;
const hint = { rel: "preload", as: "fetch", crossOrigin: "anonymous", href };
document.head.append(Object.assign(document.createElement("link"), hint));
