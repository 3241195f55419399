/** A seat's name plate: who it is, their stack, and what is to be said about them. */

/** @import { SeatBackers, SeatView, TableView } from "../../core/protocol.d.ts" */
/** @import { Box } from "../layout/fan.js" */

import { displayName, shownName } from "../../core/words.js";
import { t } from "../../text/text.js";
import { el, isDrawn, setText } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { BACKERS_LINE } from "../layout/plan.js";
import { plateNote } from "../notes.js";
import { dollarsWithin } from "../results.js";
import { BackersLine } from "./backers.js";
import { emsOf } from "./lettering.js";
import { placeBox } from "./placing.js";

/** What the padding, a bot's badge and the host's crown take from a line, in ems. */
const [PADDING, BADGE, CROWN] = [0.75, 2.4, 1.3];
/** Smaller letters are better than a name that is cut or a stack that is rounded. */
const MOST_SHRUNK = 0.8;
const WIDTHS = /** @type {const} */ (["wide", "narrow"]);
const NOTE_OVERHANG = 3;
/** As in styles/wagers.css. */
const BACKERS_TEXT = 0.88;

export class Plate {
  #host = el(
    "span",
    {
      class: "plate-host",
      role: "img",
      "aria-label": t("table.plate.host"),
      title: t("table.plate.host"),
    },
    icon("crown"),
  );
  #button = el(
    "span",
    {
      class: "plate-button",
      role: "img",
      "aria-label": t("tournament.felt.button"),
      title: t("tournament.felt.button"),
    },
    icon("play"),
  );
  #name = el("bdi", { class: "plate-name" });
  #mark = el("span", { class: "plate-mark" });
  #bot = el("span", { class: "plate-bot" }, t("table.plate.bot"));
  #stack = el("span", { class: "plate-stack" });
  #note = el("span", { class: "note plate-note" });
  #backers = new BackersLine();
  element = el(
    "div",
    { class: "plate" },
    el("span", { class: "plate-line" }, this.#host, this.#name, this.#mark),
    el("span", { class: "plate-line" }, this.#bot, this.#stack),
    this.#backers.element,
    this.#note,
    this.#button,
  );

  /**
   * @param {TableView} table
   * @param {SeatView} seat
   * @param {Box} box
   * @param {{ stack: number, away: boolean, shared: boolean, backers?: SeatBackers }} state
   */
  draw(table, seat, box, { stack, away, shared, backers }) {
    const { player } = seat;
    const name = shownName(player);
    const narrow = box.width < 90;
    const text = (box.height / (backers ? 1 + BACKERS_LINE : 1)) * 0.335;
    const [wide, brief] = WIDTHS.map((width) => plateNote(table, seat, { away, shared, width }));
    const noteEms = (box.width + NOTE_OVERHANG) / Math.max(9, text * 0.7) - 1.1;
    const note = narrow || (wide?.won && emsOf(wide.text) > noteEms) ? brief : wide;
    const isHost = table.host === player.id;
    const hasButton = table.seats[table.tournament?.button ?? -1] === seat;
    const isAbsent = away || (seat.sitting_out && !seat.bet);
    const mark = displayName(table, player).slice(name.length);
    if (isDrawn(this, box, name, mark, stack, note, backers, seat.bot, isHost, hasButton, isAbsent))
      return;
    const line = box.width / text - PADDING * (narrow ? 1 : 2);
    const ems = line - (seat.bot ? BADGE : 0);
    placeBox(this.element, box);
    this.element.style.fontSize = `${text.toFixed(1)}px`;
    this.element.classList.toggle("narrow", narrow);
    this.element.classList.toggle("absent", isAbsent);
    this.element.title = name;
    this.#host.hidden = !isHost;
    this.#button.hidden = !hasButton;
    this.#bot.hidden = !seat.bot;
    this.#note.hidden = !note;
    this.element.classList.toggle("noted", Boolean(note));
    setFitted(this.#name, name, line - (this.#host.hidden ? 0 : CROWN));
    // The mark that tells equal names apart stands alone, so that a long name cannot push it out.
    setText(this.#mark, mark);
    setFitted(this.#stack, dollarsWithin(stack, ems / MOST_SHRUNK, emsOf), ems);
    setText(this.#note, note?.text ?? "");
    this.#note.classList.toggle("won", Boolean(note?.won));
    // A note must not reach the next plate's.
    this.#note.style.scale = `${Math.min(1, noteEms / emsOf(note?.text ?? ""))} 1`;
    this.#backers.draw(backers, (line + PADDING / 2) / BACKERS_TEXT);
  }
}

/**
 * @param {HTMLElement} element
 * @param {string} text
 * @param {number} ems
 */
function setFitted(element, text, ems) {
  setText(element, text);
  const share = Math.max(MOST_SHRUNK, Math.min(1, ems / emsOf(text)));
  element.style.fontSize = `max(min(1em, 9px), ${share}em)`;
}
