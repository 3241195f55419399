/** The bar under the thumb: one line that says what is asked, over the panel that answers it. */

/** @import { TableView } from "../../core/protocol.d.ts" */
/** @import { Session } from "../../core/session.js" */
/** @import { Panel, Playing, Prompt, Situation } from "./control.js" */
/** @import { Touches } from "../scene/scene.js" */

import { t } from "../../text/text.js";
import { el, setText } from "../../ui/dom.js";
import { PressGuard } from "../../ui/press-guard.js";
import { ActionPanel } from "./actions.js";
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
  #actions;
  #offer;
  #sidelines;
  /** @type {Panel | null} */
  #panel = null;
  #promptId = "";
  #guard = new PressGuard(() => this.#showGuard());
  #listening = new AbortController();
  #session;

  /**
   * @param {Session} session
   * @param {Playing} playing
   * @param {() => void} changed asks for another `draw`
   * @param {(source?: Element) => void} staked
   */
  constructor(session, playing, changed, staked) {
    const context = { ...playing, session, changed, guard: this.#guard };
    this.#session = session;
    this.#betting = new BettingPanel(context, staked);
    this.#actions = new ActionPanel(context);
    this.#offer = new OfferPanel(context);
    this.#sidelines = new SidelinesPanel(context);
    this.touches = {
      sit: (seat) => {
        this.#focus();
        playing.takeSeat(session, seat);
      },
      takeChip: (click) => {
        if (click.detail) this.#focus();
        this.#betting.takeChip();
      },
    };
    const { signal } = this.#listening;
    document.addEventListener(
      "keydown",
      (event) => pressByKey(event, this.#panel?.controls ?? []),
      { signal },
    );
    // A clicked chip must not keep the focus, or Enter would add another where it should deal.
    this.element.addEventListener("mousedown", (event) => {
      if (event.target instanceof HTMLInputElement) return;
      event.preventDefault();
      this.#focus();
    });
  }

  /**
   * @param {TableView} table as the felt shows it
   * @returns {{ prompt: Prompt, draft: number[] | null }}
   */
  draw(table) {
    const session = this.#session;
    const mine = table.seats.findIndex((seat) => seat?.player.id === session.me.id);
    const live = session.table ?? table;
    const online = session.status === "online";
    const situation = {
      table,
      live,
      mine,
      seat: table.seats[mine] ?? null,
      playable: online && !live.paused,
    };
    this.#betting.observe(situation);
    this.#actions.observe(situation);

    const panel = this.#panelFor(situation);
    const asked = panel.draw(situation);
    const paused = t(live.host === session.me.id ? "table.pausedByMe" : "table.pausedByHost");
    const halt = online ? live.paused && mine >= 0 && paused : t("table.offline");
    const prompt = halt ? { id: "halted", text: halt } : asked;
    this.#show(panel, prompt);
    this.element.classList.toggle("watching", mine < 0);
    return { prompt, draft: panel === this.#betting ? this.#betting.draftFor(situation) : null };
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
    if (!seat || seat.leaving || isBroke(situation)) return this.#sidelines;
    if (table.phase === "betting" || table.phase === "settled") {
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
