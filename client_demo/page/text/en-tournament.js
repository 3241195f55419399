export const TOURNAMENT = /** @type {const} */ ({
  // Tournaments
});
