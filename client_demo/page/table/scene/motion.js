/** The felt's animations. Each ends where the element already stands, so any may be cut short. */

/** @import { Point } from "../layout/fan.js" */
/** @import { Disc } from "../layout/plan.js" */

import { CARD_RATIO } from "../layout/fan.js";
import { CARD_FLIGHT_MS, FLIP_MS } from "../playback.js";
import { translation } from "./placing.js";

const SHUFFLE_MS = 1600;
/** The share of its flight after which a dealt card stands on edge, and its width then. */
const [TURNS_AT, EDGE_ON] = [0.25, 0.02];
const GLIDE = "cubic-bezier(0.2, 0.7, 0.3, 1)";
/** As `--ease` in ui/theme.css. */
const SETTLE = "cubic-bezier(0.2, 0.8, 0.2, 1)";

/**
 * The flight and the turn are one animation of one property, since each costs work in every frame.
 * @param {HTMLElement} card
 * @param {Disc} shoe
 */
export function dealFrom(card, shoe) {
  const width = Number.parseFloat(card.style.width);
  const [x, y = 0] = card.style.translate.split(" ").map(Number.parseFloat);
  const lie = Number.parseFloat(card.style.rotate);
  const way = {
    x: shoe.x - shoe.size * 0.2 - width / 2 - x,
    y: shoe.y + shoe.size * 0.1 - (width * CARD_RATIO) / 2 - y,
  };
  const inShoe = (shoe.size * 0.42) / width;
  /** @type {(left: number, narrowed: number) => string} With that share of the way still to go. */
  const at = (left, narrowed) => {
    const size = 1 + (inShoe - 1) * left;
    return `rotate(${-lie}deg) translate(${way.x * left}px, ${way.y * left}px)
      rotate(${lie + (62 - lie) * left}deg) scale(${size * narrowed}, ${size})`;
  };
  const turns = card.dataset.card !== "back";
  const course = [
    { transform: at(1, 1) },
    { transform: at(0.25, turns ? EDGE_ON : 1), offset: TURNS_AT, easing: "ease-out" },
    { transform: at(0, 1) },
  ];
  card.animate(course, CARD_FLIGHT_MS);
  if (turns) showFaceAfter(card, CARD_FLIGHT_MS * TURNS_AT, "turning", "glimpsed");
}

/** @param {HTMLElement} card */
export function turnOver(card) {
  const course = [
    { transform: "scale(1, 1)", easing: "ease-in" },
    { transform: `scale(${EDGE_ON}, 1.14)`, easing: "ease-out" },
    { transform: "scale(1, 1)" },
  ];
  card.animate(course, FLIP_MS);
  showFaceAfter(card, FLIP_MS / 2, "turning");
}

/**
 * @param {HTMLElement} card
 * @param {number} delay
 * @param {string[]} meanwhile its classes until then
 */
function showFaceAfter(card, delay, ...meanwhile) {
  card.classList.add(...meanwhile);
  setTimeout(() => card.classList.remove(...meanwhile), delay);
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
