/** The felt's animations. Each ends where the element already stands, so any may be cut short. */

/** @import { Point } from "../layout/fan.js" */
/** @import { Disc } from "../layout/plan.js" */

import { CARD_RATIO } from "../layout/fan.js";
import { CARD_FLIGHT_MS, FLIP_MS } from "../playback.js";
import { translation } from "./placing.js";

const SHUFFLE_MS = 1600;
const GLIDE = "cubic-bezier(0.2, 0.7, 0.3, 1)";
/** As `--ease` in ui/theme.css. */
const SETTLE = "cubic-bezier(0.2, 0.8, 0.2, 1)";

/**
 * @param {HTMLElement} card
 * @param {Disc} shoe
 */
export function dealFrom(card, shoe) {
  const width = Number.parseFloat(card.style.width);
  const corner = {
    x: shoe.x - shoe.size * 0.2 - width / 2,
    y: shoe.y + shoe.size * 0.1 - (width * CARD_RATIO) / 2,
  };
  const start = {
    offset: 0,
    translate: translation(corner),
    rotate: "62deg",
    scale: (shoe.size * 0.42) / width,
  };
  card.animate([start], { duration: CARD_FLIGHT_MS, easing: GLIDE });
  if (card.dataset.card !== "back") turnOver(card, CARD_FLIGHT_MS * 0.8, 1);
}

/**
 * Shows the back first, then the face.
 * @param {HTMLElement} card
 * @param {number} [duration]
 * @param {number} [lift] how much it grows on the way
 */
export function turnOver(card, duration = FLIP_MS, lift = 1.14) {
  const edgeOn = [
    { transform: "scale(1, 1)", easing: "ease-in" },
    { transform: `scale(0.02, ${lift})`, easing: "ease-out" },
    { transform: "scale(1, 1)" },
  ];
  card.animate(edgeOn, duration);
  // The face is laid out on the way, and not in the frame that starts it, which is busy enough.
  card.classList.add("turning", "faceless");
  setTimeout(() => card.classList.remove("faceless"), duration / 4);
  setTimeout(() => card.classList.remove("turning"), duration / 2);
}

/**
 * Carries something that is only there for the journey through the stops, then removes it.
 * @param {HTMLElement} traveller
 * @param {Point[]} stops
 * @param {number} duration
 */
export function travel(traveller, stops, duration) {
  const course = stops.map((stop) => ({ translate: translation(stop), easing: "ease-in-out" }));
  traveller.animate({ opacity: [1, 1, 0], offset: [0, 0.85, 1] }, duration);
  const journey = traveller.animate(course, duration);
  journey.onfinish = journey.oncancel = () => traveller.remove();
}

/**
 * One card's part in a shuffle. It is removed afterwards.
 * @param {HTMLElement} card
 * @param {{ from: Point, at: Point, to: Point }} stops
 * @param {number} aside how far its half of the pack stands from the middle
 * @param {number} order from 0 for the first card to fall, to 1
 */
export function riffle(card, { from, at, to }, aside, order) {
  const lie = { x: at.x, y: at.y - order * 7 };
  const parted = {
    translate: translation({ ...lie, x: at.x + aside }),
    rotate: `${-aside / 5}deg`,
  };
  const squared = { translate: translation(lie), rotate: "0deg" };
  const whole = { scale: 1, opacity: 1, easing: "ease-in-out" };
  const course = [
    { offset: 0, translate: translation(from), rotate: "0deg", scale: 0.5, opacity: 0 },
    { offset: 0.16, ...parted, ...whole },
    { offset: 0.2 + order * 0.16, ...parted, ...whole },
    { offset: 0.27 + order * 0.16, ...squared, ...whole },
    { offset: 0.44, ...squared, ...whole },
    { offset: 0.52, ...parted, ...whole },
    { offset: 0.53 + order * 0.16, ...parted, ...whole },
    { offset: 0.6 + order * 0.16, ...squared, ...whole },
    { offset: 0.82, ...squared, ...whole },
    { offset: 1, translate: translation(to), rotate: "62deg", scale: 0.6, opacity: 0 },
  ];
  const journey = card.animate(course, SHUFFLE_MS);
  journey.onfinish = journey.oncancel = () => card.remove();
}

/**
 * Stands in for a transition of width and height, which would lay out and paint every frame.
 * @param {Element} element
 * @param {number} scale its last size against its new one
 * @param {number} [shift] how far that moves its middle, where it is placed by its corner
 */
export function resizeFrom(element, scale, shift = 0) {
  if (element.closest(".still") || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const transform = `translate(${shift}px, ${shift}px) scale(${scale})`;
  element.animate([{ offset: 0, transform }], { duration: 260, easing: SETTLE });
}

/** @param {Element} element */
export function pop(element) {
  element.animate(
    [
      { offset: 0, scale: 0.7, opacity: 0 },
      { offset: 0.6, scale: 1.06 },
    ],
    { duration: 300, easing: "ease-out" },
  );
}

/**
 * @param {Element} element
 * @param {Point} offset where it comes from, against where it stands
 */
export function dropIn(element, offset) {
  element.animate(
    [{ offset: 0, transform: `translate(${offset.x}px, ${offset.y}px) scale(1.1)` }],
    { duration: 240, easing: GLIDE },
  );
}
