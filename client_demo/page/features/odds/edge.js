/** The house edge in words. */

/**
 * `House edge 0.54%` or `Player advantage 0.18%`.
 * @param {number} percent
 */
export function edgeInWords(percent) {
  const size = Math.abs(percent);
  const figure = size < 0.005 ? "under 0.01" : size.toFixed(2);
  return `${percent < 0 ? "Player advantage" : "House edge"} ${figure}%`;
}
