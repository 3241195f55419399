/** Counting practice: the count stays hidden until I check my own, or ask to see it. */

/** @import { Session } from "../../core/session.js" */
/** @import { Count } from "./count.js" */

import { Lifetime } from "../../core/lifetime.js";
import { Refused } from "../../core/requests.js";
import { sentences } from "../../table/phrases.js";
import { CARDS_IN_A_DECK } from "../../table/shoe.js";
import { openOverTable } from "../../table/turn-call.js";
import { decimal } from "../../text/formats.js";
import { t } from "../../text/text.js";
import { actionButton } from "../../ui/buttons.js";
import { scrollingBody } from "../../ui/dialog.js";
import { el, setChildren, setText } from "../../ui/dom.js";
import { Mistake, oneLineForm, textField } from "../../ui/forms.js";
import { cardValue, namedFigure } from "../figures.js";
import { followCount, trueCount } from "./count.js";

const TAGS = /** @type {const} */ ([
  ["low", ["2C", "6D"], 1],
  ["middle", ["7S", "9H"], 0],
  ["high", ["TC", "KD", "AS"], -1],
]);

/** @param {Session} session */
export function openCounting(session) {
  if (!session.table) return;
  const hasShoe = session.table.rules.penetration > 0;
  const lifetime = new Lifetime();
  const body = scrollingBody(
    hasShoe ? practice(session, lifetime) : el("p", { class: "prose" }, t("count.noShoe")),
    el("div", { class: "card-values" }, TAGS.map(tagOfCards)),
    el("p", { class: "hint" }, t("count.about")),
  );
  const dialog = openOverTable(session, { title: t("count.title") }, body);
  dialog.addEventListener("close", () => lifetime.end());
  lifetime.add(
    session.on("snapshot", ({ table }) => {
      if (!table.settings.coach || table.rules.penetration > 0 !== hasShoe) dialog.close();
    }),
  );
}

/**
 * @param {Session} session
 * @param {Lifetime} lifetime
 */
function practice(session, lifetime) {
  const guess = textField(t("count.guess"), { dir: "ltr", maxlength: 5, enterkeyhint: "done" });
  const verdict = el("p", { class: "count-verdict", role: "status" });
  const figures = el("dl", { class: "coach-tally", hidden: true, tabindex: -1 });
  const show = actionButton(null, () => answer().then(reveal), t("count.show"));
  /** @type {Promise<Count | Refused>} The dialog hides the felt, so a guess is of its opening. */
  let asked;
  /** @type {Count} */
  let latest = null;
  let following = new Lifetime();

  function ask() {
    following.end();
    following = new Lifetime();
    asked = followCount(session, following, (count) => {
      latest = count;
      if (!figures.hidden) setChildren(figures, figuresOf(latest));
    }).catch((error) => {
      if (error instanceof Refused) return error;
      throw error;
    });
  }

  async function answer() {
    const count = await asked;
    if (!(count instanceof Refused)) return count;
    ask();
    throw count;
  }

  function reveal() {
    setChildren(figures, figuresOf(latest));
    figures.hidden = false;
    if (document.activeElement === show) figures.focus();
    show.hidden = true;
  }

  async function check() {
    const typed = guess
      .get()
      .normalize("NFKC")
      .replace(/[\s\u2060]/g, "")
      .replace(/[−–]/, "-");
    if (!/^[+-]?\d+$/.test(typed)) throw new Mistake(t("count.notANumber"), guess.element);
    const [mine, count] = [Number(typed), await answer()];
    const words = count && { guess: signed(mine), running: signed(count.running) };
    const tone = mine === count?.running ? "right" : "mistake";
    const hasMoved = count && latest?.running !== count.running;
    verdict.dataset.tone = words ? tone : "";
    setText(
      verdict,
      sentences(
        words ? t(`count.${tone}`, words) : t("count.shuffled"),
        hasMoved && t("count.moved"),
      ),
    );
    reveal();
  }

  ask();
  lifetime.add(
    () => following.end(),
    // Cards may have come and gone while the link was down.
    session.on("snapshot", ({ reason }) => reason === "changed" || ask()),
  );
  return [oneLineForm(guess, t("count.check"), check), verdict, show, figures];
}

/** @param {Count} count */
function figuresOf(count) {
  return [
    [t("count.running"), signed(count?.running ?? 0)],
    [t("count.decks"), count ? decimal(count.unseen / CARDS_IN_A_DECK, 1) : t("count.newShoe")],
    [t("count.true"), signed(count ? trueCount(count) : 0, 1)],
  ].map(([name, value]) => namedFigure(name, value));
}

/** @param {(typeof TAGS)[number]} group */
function tagOfCards([name, cards, tag]) {
  return cardValue(cards, signed(tag), t(`count.${name}`));
}

/**
 * `+3`, `−1.5` or `0`.
 * @param {number} value
 */
function signed(value, decimals = 0) {
  return decimal(value, decimals, { signDisplay: "exceptZero" });
}
