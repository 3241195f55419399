/** Under one of my several seats: what a plate would say of it, if it had one to itself. */

/** @import { SeatBackers, SeatView } from "../../core/protocol.d.ts" */
/** @import { Box } from "../layout/fan.js" */

import { el, isDrawn, setText } from "../../ui/dom.js";
import { CAPTION_LINE } from "../layout/own-seats.js";
import { wagerNote } from "../notes.js";
import { BackersLine } from "./backers.js";
import { emsOf } from "./lettering.js";
import { placeBox } from "./placing.js";

/** As in styles/wagers.css. */
const [TEXT, PADDING] = [10, 1.1];

export class Caption {
  #note = el("span", { class: "note" });
  #backers = new BackersLine();
  element = el("div", { class: "caption" }, this.#note, this.#backers.element);

  /**
   * @param {SeatView | null} seat
   * @param {Box | undefined} box
   * @param {SeatBackers | undefined} backers
   */
  draw(seat, box, backers) {
    const wide = seat && wagerNote(seat, "wide");
    if (isDrawn(this, seat && box && [box, wide, wagerNote(seat, "narrow"), backers])) return;
    this.element.hidden = !seat || !box?.height;
    if (!seat || !box) return;
    const inOneRow = Boolean(wide && backers) && box.height < 2 * CAPTION_LINE;
    const [ems, backersEms] = (inOneRow ? [0.6, 0.4] : [1, 1]).map(
      (share) => (share * box.width) / TEXT - PADDING,
    );
    this.element.classList.toggle("in-one-row", inOneRow);
    const note = wide && emsOf(wide.text) > ems ? wagerNote(seat, "narrow") : wide;
    placeBox(this.element, box);
    this.#note.hidden = !note;
    this.#note.classList.toggle("won", Boolean(note?.won));
    this.#note.style.scale = `${Math.min(1, ems / emsOf(note?.text ?? ""))} 1`;
    setText(this.#note, note?.text ?? "");
    this.#backers.draw(backers, backersEms);
  }
}
