/** The curve of the table's edge: half a superellipse, between an oval and a rectangle. */

const SQUARENESS = 3.3;

/**
 * How far down the rail is, from 0 at the dealer's edge to 1 in the middle.
 * @param {number} across from -1 to 1
 */
export function railDepth(across) {
  return Math.max(0, 1 - Math.abs(across) ** SQUARENESS) ** (1 / SQUARENESS);
}

/**
 * The same curve as an SVG path.
 * @param {number} middle
 * @param {{ top: number, bottom: number, reach: number }} cloth
 */
export function railPath(middle, { top, bottom, reach }) {
  const points = Array.from({ length: 121 }, (_, step) => {
    const across = Math.cos((Math.PI * step) / 120);
    const y = top + (bottom - top) * railDepth(across);
    return `${(middle + reach * across).toFixed(1)} ${y.toFixed(1)}`;
  });
  return `M${points.join("L")}`;
}
