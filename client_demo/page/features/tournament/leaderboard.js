/** Rows of the standings. Each person keeps their row, which glides to its new place. */

/** @import { Standing, Tournament } from "../../core/protocol.d.ts" */

import { namesAmong } from "../../core/words.js";
import { dollars } from "../../text/money.js";
import { t } from "../../text/text.js";
import { avatar } from "../../ui/avatar.js";
import { el, setChildren, setText } from "../../ui/dom.js";

const GLIDE = { duration: 600, easing: "cubic-bezier(0.2, 0.8, 0.2, 1)" };

/**
 * @typedef {object} Options
 * @property {string} label
 * @property {boolean} [isBrief] in large type, the name needs the room
 * @property {string} [me] whose row stands out
 * @property {(standing: Standing) => HTMLElement | null} [control] made once for each row
 */

/** @param {Options} options */
export function createLeaderboard(options) {
  const element = el("ol", { class: "leaderboard", "aria-label": options.label });
  const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  /** @type {Map<string, ReturnType<typeof createRow>>} */
  let rows = new Map();

  /**
   * @param {Tournament} tournament
   * @param {Standing[]} [standings] those of its page to show
   */
  function draw(tournament, standings = tournament.standings) {
    const nameOf = namesAmong(tournament.standings.map(({ player }) => player));
    const lastIn = lastFinalist(tournament);
    const earlier = rows;
    const tops = new Map([...rows.values()].map((row) => [row.element, row.element.offsetTop]));
    rows = new Map();
    for (const standing of standings) {
      const { player } = standing;
      const row = earlier.get(player.id) ?? createRow(standing, options);
      row.draw(tournament, standing, nameOf(player), player.id === lastIn);
      rows.set(player.id, row);
    }
    const wanted = [...rows.values()].map((row) => row.element);
    const isInOrder = wanted.every((row, index) => element.children[index] === row);
    if (isInOrder && wanted.length === element.childElementCount) return;
    const focused = document.activeElement;
    setChildren(element, wanted);
    if (focused instanceof HTMLElement && element.contains(focused)) {
      focused.focus({ preventScroll: true });
    }
    if (reducedMotion.matches) return;
    for (const row of wanted) {
      const from = (tops.get(row) ?? row.offsetTop) - row.offsetTop;
      if (from) row.animate({ translate: [`0 ${from}px`, "0 0"] }, GLIDE);
      else if (!tops.has(row)) row.animate({ opacity: [0, 1] }, GLIDE);
    }
  }

  return { element, draw };
}

/**
 * The id of whoever the line for the final runs under, if they are on this page.
 * @param {Tournament} tournament
 */
function lastFinalist({ standings }) {
  const below = standings.findIndex(({ finalist }) => !finalist);
  return standings[below - 1]?.player.id;
}

/**
 * @param {Standing} first
 * @param {Options} options
 */
function createRow(first, { me, control, isBrief }) {
  const rank = el("span", { class: "leaderboard-rank" });
  const face = el("span");
  const name = el("bdi");
  const notes = el("small");
  const stack = el("strong", { class: "leaderboard-stack" });
  const line = el("span", { class: "leaderboard-line" });
  const isMine = first.player.id === me;
  const element = el(
    "li",
    { class: isMine && "mine" },
    el(
      "div",
      { class: "leaderboard-row" },
      rank,
      " ",
      face,
      el("span", { class: "leaderboard-name" }, name, " ", notes),
      " ",
      stack,
      control?.(first),
    ),
    line,
  );

  /**
   * @param {Tournament} tournament
   * @param {Standing} standing
   * @param {string} shownName
   * @param {boolean} isLastIn
   */
  function draw({ stage, organisers, rounds, final_rounds }, standing, shownName, isLastIn) {
    const isOpen = stage === "open";
    const isQualifying = stage === "qualifying";
    const of = standing.finalist && !isQualifying ? final_rounds : rounds;
    const played = standing.out
      ? t("tournament.row.out", { count: standing.rounds })
      : t("tournament.row.rounds", { played: standing.rounds, count: of });
    const tags = [
      isMine && t("people.you"),
      standing.bot && t("tournament.row.bot"),
      isOpen &&
        organisers.some(({ id }) => id === standing.player.id) &&
        t("tournament.row.organiser"),
      !isOpen && played,
    ];
    if (name.textContent !== shownName) setChildren(face, avatar(standing.player, standing.bot));
    setText(name, shownName);
    setText(rank, String(standing.rank));
    const brief = standing.out
      ? t("tournament.row.out.brief")
      : t("tournament.row.rounds.brief", { played: standing.rounds, rounds: of });
    setText(notes, isBrief ? brief : tags.filter(Boolean).join(" · "));
    setText(stack, dollars(standing.stack));
    setText(line, t(isQualifying ? "tournament.line.qualifying" : "tournament.line.drawn"));
    rank.hidden = stack.hidden = isOpen;
    line.hidden = isOpen || !isLastIn;
    element.classList.toggle("finalist", !isOpen && standing.finalist);
    element.classList.toggle("out", standing.out);
    element.style.setProperty("--played", String(isOpen ? 0 : standing.rounds / of));
  }

  return { element, draw };
}
