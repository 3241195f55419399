// Art is drawn as SVG text.

import { svg } from "../dom.js";

/**
 * A URL, for what is shown many times over. Each new one costs the browser a whole document.
 * @param {number} width
 * @param {number} height
 * @param {string} shapes
 */
export function picture(width, height, shapes) {
  const markup = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}">${shapes}</svg>`;
  return `data:image/svg+xml,${encodeURIComponent(markup)}`;
}

/**
 * An element, for what must appear for the first time in the middle of an animation.
 * @param {number} width
 * @param {number} height
 * @param {string} shapes never anything that a person typed
 */
export function figure(width, height, shapes) {
  const element = svg("svg", { viewBox: `0 0 ${width} ${height}`, "aria-hidden": true });
  element.innerHTML = shapes;
  return element;
}

/**
 * @param {string} outline
 * @param {string} colour
 */
export function fill(outline, colour) {
  return `<path d="${outline}" fill="${colour}"/>`;
}

/**
 * @param {string} course
 * @param {string} colour
 * @param {number} width
 */
export function line(course, colour, width) {
  return `<path d="${course}" fill="none" stroke="${colour}" stroke-width="${width}" stroke-linecap="round" stroke-linejoin="round"/>`;
}

/**
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 * @param {string} colour
 */
export function dot(x, y, radius, colour) {
  return `<circle cx="${x}" cy="${y}" r="${radius}" fill="${colour}"/>`;
}

/**
 * @param {string} transform
 * @param {string} shapes
 */
export function moved(transform, shapes) {
  return `<g transform="${transform}">${shapes}</g>`;
}
