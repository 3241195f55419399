/** Spreads a hand's cards in a box, as large as they go with every corner index in sight. */

/**
 * @typedef {{ x: number, y: number, width: number, height: number }} Box
 * @typedef {{ x: number, y: number }} Point
 * @typedef {Point & { turn: number }} Lie a card's corner before it is turned, and the degrees
 * @typedef {{ card: number, width: number, height: number, lies: Lie[] }} Fan
 */

/** Narrower cards have the face with the large index: see art/art.css. */
export const SMALL_CARD = 52;
/** Under this width a card cannot be read. */
export const SMALLEST_CARD = 18;
export const CARD_RATIO = 1.4;

/** How far the next card, and the next row, must stand off each face's index, in card widths. */
const FACES = [
  { least: SMALL_CARD, most: Infinity, across: 0.3, down: 0.58 },
  { least: 0, most: SMALL_CARD - 1, across: 0.52, down: 1 },
];

/**
 * @param {number} count
 * @param {boolean} doubled the last card lies sideways
 * @param {{ width: number, height: number }} room
 * @param {{ card: number, spread: number }} most the card's width, and the step to the next in widths
 * @returns {Fan}
 */
export function fitFan(count, doubled, room, most) {
  // Room is kept for the card that is sure to come, so that the others need not move for it.
  const places = Math.max(count, doubled ? 3 : 2);
  const last = doubled ? CARD_RATIO : 1;
  const options = (places > 3 ? [1, 2, 3] : [1]).flatMap((rows) =>
    FACES.map((face) => {
      const perRow = Math.ceil(places / rows);
      const byWidth = room.width / (last + face.across * (perRow - 1));
      const byHeight = room.height / (CARD_RATIO + face.down * (rows - 1));
      const card = Math.floor(Math.min(most.card, face.most, byWidth, byHeight));
      // Fewer rows look better, as long as the cards can be read.
      const merit = card < SMALLEST_CARD ? 0 : card * 0.85 ** rows;
      return { face, perRow, card, merit: card < face.least ? -Infinity : merit };
    }),
  );
  const { face, perRow, card } = options.reduce((a, b) => (b.merit > a.merit ? b : a));
  const step = Math.min(most.spread * card, (room.width - last * card) / (perRow - 1));
  const fanned = perRow === places && card >= SMALL_CARD && step > 0.4 * card && step < card;
  const tilt = fanned ? 6 / places : 0;
  const lies = Array.from({ length: count }, (_, index) => {
    const x = (index % perRow) * step;
    const y = Math.floor(index / perRow) * face.down * card;
    if (doubled && index === 2) return { x: x + 0.2 * card, y: y + 0.1 * card, turn: 90 };
    return { x, y, turn: tilt * (index - (places - 1) / 2) };
  });
  return {
    card,
    lies,
    width: step * (perRow - 1) + last * card,
    height: (CARD_RATIO + face.down * (Math.ceil(places / perRow) - 1)) * card,
  };
}

/** @param {Box} box */
export function centreOf({ x, y, width, height }) {
  return { x: x + width / 2, y: y + height / 2 };
}

/**
 * @param {number} centre
 * @param {number} y the top
 * @param {number} width
 * @param {number} height
 * @returns {Box}
 */
export function boxAround(centre, y, width, height) {
  return { x: centre - width / 2, y, width, height };
}

/**
 * Cuts a length into parts by weight. What `most` leaves over is kept at both ends.
 * @param {number[]} weights
 * @param {number} length
 * @param {number} [most] for a weight of 1
 */
export function share(weights, length, most = Infinity) {
  const sum = weights.reduce((a, b) => a + b, 0);
  const unit = Math.min(most, length / sum);
  let next = (length - unit * sum) / 2;
  return weights.map((weight) => {
    const start = next;
    next += weight * unit;
    return { start, size: weight * unit };
  });
}
