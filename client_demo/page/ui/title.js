/** The tab's title: where I am, after anything that needs me. */

/** @type {string | null} */
let place = null;
/** @type {string | null} */
let alert = null;
/** The server writes it into the page, so it is known before the first connection. */
let site = document.title;

export function siteName() {
  return site;
}

/** @param {string | null} name */
export function setSiteName(name) {
  site = name ?? "Holecard";
  show();
}

/** @param {string | null} text */
export function setTitle(text) {
  place = text;
  show();
}

/** @param {string | null} text */
export function setTitleAlert(text) {
  if (text === alert) return;
  alert = text;
  show();
}

function show() {
  document.title = [alert, place, site].filter(Boolean).join(" · ");
}
