/** Keeps a view from being drawn again for news that does not concern it. */

/**
 * @template Facts plain data
 * @param {(facts: Facts) => void} draw
 * @returns {(facts: Facts) => void} draws them, unless they equal the last ones
 */
export function whenChanged(draw) {
  let drawn = "";
  return (facts) => {
    const text = JSON.stringify([facts]);
    if (text === drawn) return;
    drawn = text;
    draw(facts);
  };
}
