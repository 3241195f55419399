/** How wide bold text is in this device's font. A canvas says so without laying out the page. */

const pen = document.createElement("canvas").getContext("2d");
if (pen) pen.font = `bold 100px ${getComputedStyle(document.body).fontFamily}`;

/** @param {string} text */
export function emsOf(text) {
  // The page's figures are all of one width.
  return (pen?.measureText(text.replace(/\d/g, "0")).width ?? 60 * text.length) / 100;
}
