/** Puts elements on the stage. CSS transitions carry them from wherever they were. */

/** @import { Box, Point } from "../layout/fan.js" */
/** @import { Disc } from "../layout/plan.js" */

/** @param {Point} point */
export function translation({ x, y }) {
  return `${x.toFixed(1)}px ${y.toFixed(1)}px`;
}

/**
 * @param {HTMLElement} element
 * @param {Box} box
 */
export function placeBox(element, box) {
  element.style.translate = translation(box);
  element.style.width = `${box.width}px`;
  element.style.height = `${box.height}px`;
}

/**
 * @param {Disc} disc
 * @returns {Box}
 */
export function boxOfDisc({ x, y, size }) {
  return { x: x - size / 2, y: y - size / 2, width: size, height: size };
}

/**
 * @param {Box} box
 * @param {number} margin
 * @returns {Box}
 */
export function grown({ x, y, width, height }, margin) {
  return { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
}
