/** The tab's title: where I am, after anything that needs me. */

/** @type {string | null} */
let place = null;
/** @type {string | null} */
let alert = null;

/** @param {string | null} text */
export function setTitle(text) {
  place = text;
  show();
}

/** @param {string | null} text */
export function setTitleAlert(text) {
  alert = text;
  show();
}

function show() {
  document.title = [alert, place, "Holecard"].filter(Boolean).join(" · ");
}
