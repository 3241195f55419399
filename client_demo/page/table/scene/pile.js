/** Chips in stacks, around the point where the element stands. */

import { chipElement } from "../../ui/art/chips.js";
import { el, isDrawn } from "../../ui/dom.js";

const TALLEST = 9;

export class Pile {
  element = el("span", { class: "pile" });

  /** @param {number[][]} stacks each from the bottom up; a tall one shows only its top */
  draw(stacks) {
    if (isDrawn(this, stacks)) return;
    const shown = stacks.flatMap((stack, place) =>
      stack.slice(-TALLEST).map((cents, height) => ({ cents, place, height })),
    );
    const chips = [...this.element.children];
    for (const spare of chips.slice(shown.length)) spare.remove();
    shown.forEach(({ cents, place, height }, index) => {
      // A chip that is still in the air keeps its element, and so its flight.
      const kept = chips[index];
      const chip =
        kept instanceof HTMLElement && kept.dataset.cents === String(cents)
          ? kept
          : chipElement(cents);
      const across = (place - (stacks.length - 1) / 2) * (90 / stacks.length);
      const wobble = ((height * 7) % 5) - 2;
      chip.dataset.cents = String(cents);
      chip.style.translate = `${across + wobble - 50}% ${-48 - height * 7.5}%`;
      if (!kept) this.element.append(chip);
      else if (kept !== chip) kept.replaceWith(chip);
    });
  }
}
