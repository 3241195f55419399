/** A timer for work that changes the felt. */

const HALF_A_FRAME_MS = 8;
/** A browser draws no frames for a page that is out of sight, and the game must go on. */
const LONGEST_WAIT_MS = 60;

/**
 * Runs an action just after the frame that is nearest to the delay's end. The action then has the
 * rest of that frame's time, and the drawing of its changes has all of the next one's.
 * @param {number} delay
 * @param {() => void} action
 */
export function betweenFrames(delay, action) {
  let isDone = false;
  const run = () => {
    if (isDone) return;
    isDone = true;
    action();
  };
  setTimeout(() => requestAnimationFrame(() => setTimeout(run)), delay - HALF_A_FRAME_MS);
  setTimeout(run, delay + LONGEST_WAIT_MS);
}
