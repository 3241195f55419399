/**
 * One decision takes one press. This is the only place that decides which presses are ignored:
 *
 * - Anywhere: the second half of a double click or double tap on a button, wherever it lands, and
 *   a key that is held down. A button with `data-repeats`, such as a chip, takes every click.
 * - On buttons that change their meaning: any press that was aimed at what they meant before.
 */

/** How long presses are ignored after each cause, in milliseconds. */
const GUARD_MS = {
  /** The usual limit of a double click. A card takes as long to land and be read. */
  press: 500,
  /** The buttons changed by themselves, under a finger that was already on its way. */
  change: 250,
  /** A move chosen ahead was sent, perhaps as its player was reaching to cancel it. */
  moveAhead: 900,
};
const FINGER_PX = 24;

/** For a group of buttons that show when they take no press. */
export class PressGuard {
  #causes = 0;
  #changed;

  /** @param {() => void} changed `active` has another value */
  constructor(changed) {
    this.#changed = changed;
  }

  get active() {
    return this.#causes > 0;
  }

  /** @param {keyof typeof GUARD_MS} cause */
  after(cause) {
    if (++this.#causes === 1) this.#changed();
    setTimeout(() => --this.#causes || this.#changed(), GUARD_MS[cause]);
  }
}

/** @type {{ key: string | undefined, x: number, y: number } | null} The press that is guarded. */
let last = null;
let byTouch = false;

/**
 * A button that is drawn again with the same `data-key`, as Lock becomes Unlock, stays guarded.
 * @param {HTMLElement} button
 */
export function inheritGuard(button) {
  if (!last?.key || button.dataset.key !== last.key) return;
  button.setAttribute("aria-disabled", "true");
  button.setAttribute("data-guarded", "");
}

function release() {
  last = null;
  for (const button of document.querySelectorAll("[data-guarded]")) {
    button.removeAttribute("aria-disabled");
    button.removeAttribute("data-guarded");
  }
}

let timer = 0;

/** @param {MouseEvent} click a key on a button makes one too, with a `detail` of 0 */
function filterClick(click) {
  const { target, detail, clientX: x, clientY: y } = click;
  const button = target instanceof Element ? target.closest("button") : null;
  // Every browser counts a mouse's clicks, but not every one counts taps.
  const doubled =
    last && (detail > 1 || (byTouch && detail && Math.hypot(x - last.x, y - last.y) < FINGER_PX));
  if (doubled || button?.hasAttribute("data-guarded")) {
    click.preventDefault();
    click.stopPropagation();
  } else if (button && !button.matches("[data-repeats], [aria-disabled=true]")) {
    clearTimeout(timer);
    release();
    last = { key: button.dataset.key, x, y };
    inheritGuard(button);
    timer = setTimeout(release, GUARD_MS.press);
  }
}

/** @param {KeyboardEvent} event */
function filterKey(event) {
  const { repeat, key, target } = event;
  const onButton = target instanceof Element && target.matches("button:not([data-repeats])");
  if (repeat && key === "Enter" && onButton) event.preventDefault();
}

const first = { capture: true };
addEventListener("click", filterClick, first);
addEventListener("keydown", filterKey, first);
addEventListener(
  "pointerdown",
  ({ pointerType }) => {
    byTouch = pointerType !== "mouse";
  },
  first,
);
