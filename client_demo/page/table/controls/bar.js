/** The bar under the thumb: one line that says what is asked, over the panel that answers it. */

/** @import { TableView } from "../../core/protocol.d.ts" */
/** @import { Panel, Playing, Prompt, Situation, Surroundings } from "./control.js" */
/** @import { Touches } from "../scene/scene.js" */

import { seatsOf, turnOf } from "../../core/view.js";
import { t } from "../../text/text.js";
import { el, setText } from "../../ui/dom.js";
import { PressGuard } from "../../ui/press-guard.js";
import { ActionPanel } from "./actions.js";
import { BackingPanel } from "./backing.js";
import { BettingPanel } from "./betting.js";
import { pressByKey } from "./keys.js";
import { OfferPanel } from "./offers.js";
import { isBroke, mayDealNow, SidelinesPanel } from "./sidelines.js";

export class Bar {
  #line = el("p", { class: "prompt" });
  element = el(
    "section",
    { class: "control-bar", "aria-label": t("table.controls"), tabindex: -1 },
    this.#line,
  );
  /** @type {Touches} */
  touches;
  #betting;
  #backing;
  #actions;
  #offer;
  #sidelines;
  /** @type {Panel | null} */
  #panel = null;
  #promptId = "";
  #guard = new PressGuard(() => this.#showGuard());
  #listening = new AbortController();
  #session;
  #behind;

  /**
   * @param {Surroundings} surroundings
   * @param {Playing} playing
   */
  constructor(surroundings, playing) {
    const context = { ...playing, ...surroundings, guard: this.#guard };
    const { session, behind } = surroundings;
    this.#session = session;
    this.#behind = behind;
    this.#betting = new BettingPanel(context);
    this.#backing = new BackingPanel(context);
    this.#actions = new ActionPanel(context);
    this.#offer = new OfferPanel(context);
    this.#sidelines = new SidelinesPanel(context, (seat) => this.#backing.back(seat));
    /** What was pressed leaves the felt, so the bar takes the focus. @type {(act: (seat: number) => void) => (seat: number) => void} */
    const refocusing = (act) => (seat) => {
      this.#focus();
      act(seat);
    };
    this.touches = {
      sit: refocusing((seat) => playing.takeSeat(session, seat)),
      addSeat: refocusing((seat) => this.#betting.addSeat(seat)),
      giveUp: refocusing((seat) => this.#betting.giveUp(seat)),
      back: refocusing((seat) => this.#backing.back(seat)),
      openPayTables: () => playing.openPayTables(session),
      pressCircle: (spot, click) => {
        if (click.detail) this.#focus();
        this.#panel?.press?.(spot);
      },
    };
    const { signal } = this.#listening;
    document.addEventListener("keydown", (event) => this.#panel && pressByKey(event, this.#panel), {
      signal,
    });
    // A clicked chip must not keep the focus, or Enter would add another where it should deal.
    this.element.addEventListener("mousedown", (event) => {
      if (event.target instanceof HTMLInputElement) return;
      event.preventDefault();
      this.#focus();
    });
  }

  /**
   * @param {TableView} table as the felt shows it
   * @returns {Prompt}
   */
  draw(table) {
    const session = this.#session;
    const own = seatsOf(table, session.me.id);
    const mine = seatInQuestion(table, own, session.me.id);
    const live = session.table ?? table;
    const online = session.status === "online";
    this.#backing.reconcile();
    const situation = {
      table,
      live,
      own,
      mine,
      seat: table.seats[mine] ?? null,
      backing: this.#behind.backingAt(table),
      playable: online && !live.paused,
    };
    this.#backing.observe(situation);
    this.#betting.observe(situation);
    this.#actions.observe(situation);

    const panel = this.#panelFor(situation);
    const asked = panel.draw(situation);
    const byHost = live.host === session.me.id ? "table.pausedByMe" : "table.pausedByHost";
    const paused = t(live.tournament ? "tournament.felt.paused" : byHost);
    const takesPart = mine >= 0 || situation.backing !== null;
    const halt = online ? live.paused && takesPart && paused : t("table.offline");
    const prompt = halt ? { id: "halted", text: halt, draft: asked.draft } : asked;
    this.#show(panel, prompt);
    this.element.classList.toggle("watching", !takesPart);
    return prompt;
  }

  destroy() {
    this.#listening.abort();
  }

  #focus() {
    this.element.focus({ preventScroll: true });
  }

  #showGuard() {
    for (const control of this.#panel?.controls ?? []) control.guard(this.#guard.active);
  }

  /**
   * @param {Situation} situation
   * @returns {Panel}
   */
  #panelFor(situation) {
    const { table, seat, mine } = situation;
    if (this.#backing.isWanted(situation)) return this.#backing;
    if (!seat || seat.leaving || isBroke(situation)) return this.#sidelines;
    if (table.phase === "betting" || table.phase === "settled") {
      if (table.tournament && (table.tournament.over || seat.sitting_out)) return this.#sidelines;
      // A bet that is final still plays, and its result is still told, after Sit out.
      const isIn = seat.ready ? !mayDealNow(situation, this.#session.me.id) : !seat.sitting_out;
      return isIn ? this.#betting : this.#sidelines;
    }
    if (table.offers.some((offer) => offer.seat === mine)) return this.#offer;
    return seat.hands.length ? this.#actions : this.#sidelines;
  }

  /**
   * @param {Panel} panel
   * @param {Prompt} prompt
   */
  #show(panel, prompt) {
    if (panel !== this.#panel) {
      // The bar takes the focus, not a button: a late Enter must not make the next choice.
      if (this.#panel?.element.contains(document.activeElement)) this.#focus();
      this.#panel?.element.remove();
      this.element.append(panel.element);
      this.#panel = panel;
    }
    setText(this.#line, prompt.text);
    this.#line.classList.toggle("urgent", Boolean(prompt.urgent));
    this.#line.classList.toggle("mistake", Boolean(prompt.mistake));
    if (prompt.id !== this.#promptId) this.#guard.after("change");
    this.#promptId = prompt.id;
    this.#showGuard();
  }
}

/**
 * Of my seats, the one that the controls are about. -1 if I have none.
 * @param {TableView} table
 * @param {number[]} own
 * @param {string} me
 */
function seatInQuestion(table, own, me) {
  const offered = own.find((index) => table.offers.some(({ seat }) => seat === index));
  const staying = own.filter((index) => !table.seats[index]?.leaving);
  const waited = staying.find((index) => {
    const seat = table.seats[index];
    return table.phase === "betting" ? !seat?.ready : seat?.waiting_actions.length;
  });
  const dealt = staying.find((index) => table.seats[index]?.hands.length);
  return turnOf(table, me)?.seat ?? offered ?? waited ?? dealt ?? staying[0] ?? own[0] ?? -1;
}
