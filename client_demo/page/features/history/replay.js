/** A past round on a felt of its own, a step at a time. */

/** @import { IconName } from "../../ui/icons.js" */
/** @import { Session } from "../../core/session.js" */
/** @import { RoundWithEvents } from "../../core/past-rounds.js" */

import { createFelt } from "../../table/felt.js";
import { openOverTable } from "../../table/turn-call.js";
import { t } from "../../text/text.js";
import { el, setChildren, setText } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { notesOnBackers } from "./backers.js";
import { stepsOf } from "./steps.js";

/** How long a step that has landed stays, while the replay runs by itself. */
const READING_MS = 1100;

/**
 * @param {Session} session
 * @param {RoundWithEvents} round
 */
export function openReplay(session, round) {
  if (!session.table) return;
  const steps = stepsOf(round, session.table, session.me.id);
  const last = steps.length - 1;
  let at = 0;
  let running = false;
  let timer = 0;

  const stage = el("div", { class: "replay-felt" });
  const caption = el("p", { class: "replay-caption", role: "status", tabindex: 0 });
  const count = el("span", { class: "replay-count", "aria-hidden": true });
  const slider = el("input", { type: "range", min: 0, max: last, "aria-label": t("replay.step") });
  slider.addEventListener("input", () => stepTo(slider.valueAsNumber));
  const back = stepButton("back", t("replay.previous"), () => stepTo(at - 1));
  const forward = stepButton("forward", t("replay.next"), () => stepTo(at + 1));
  const play = el("button", { class: "button primary", onclick: toggle });
  const controls = el(
    "div",
    { class: "replay-controls" },
    caption,
    el("div", { class: "replay-track" }, slider, count),
    el("div", { class: "replay-buttons" }, back, play, forward),
  );
  const dialog = openOverTable(
    session,
    { title: t("replay.title", { round: round.record.round }), kind: "replay" },
    el("div", { class: "replay-body" }, stage, controls),
  );
  const behind = notesOnBackers(round.record, session.me.id);
  const felt = createFelt(stage, {
    table: steps[0].table,
    notes: { viewer: session.me.id, ...behind(steps[0].table) },
    onChange: () => felt.note(behind(felt.table)),
    onShown(event) {
      if (running && event === steps[at].events.at(-1)) queueNext();
    },
  });

  function queueNext() {
    clearTimeout(timer);
    timer = setTimeout(() => show(at + 1), READING_MS);
  }

  /** @param {number} wanted */
  function stepTo(wanted) {
    running = false;
    show(Math.max(0, Math.min(last, wanted)));
  }

  function toggle() {
    running = !running;
    if (!running) return show(at);
    show(at === last ? 0 : at + 1);
    if (at === 0) queueNext();
  }

  /** @param {number} wanted */
  function show(wanted) {
    clearTimeout(timer);
    const from = at;
    at = wanted;
    running &&= at < last;
    if (at === from + 1) {
      // Whatever is still in the air lands first, so that quick presses keep up.
      felt.show(steps[from].table);
      felt.play(steps[at].events);
    } else if (at !== from) felt.show(steps[at].table);
    setText(caption, steps[at].caption);
    setText(count, `${at + 1} / ${steps.length}`);
    slider.value = String(at);
    slider.setAttribute(
      "aria-valuetext",
      t("replay.position", { step: at + 1, steps: steps.length }),
    );
    back.setAttribute("aria-disabled", String(at === 0));
    forward.setAttribute("aria-disabled", String(at === last));
    const label = t(running ? "replay.pause" : at === last ? "replay.again" : "replay.play");
    if (play.textContent !== label) setChildren(play, icon(running ? "pause" : "play"), label);
  }

  dialog.addEventListener("keydown", ({ key, target, altKey, metaKey }) => {
    const wanted = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: last }[key];
    if (wanted !== undefined && target !== slider && !altKey && !metaKey) stepTo(wanted);
  });
  dialog.addEventListener("close", () => {
    running = false;
    clearTimeout(timer);
    felt.destroy();
  });
  show(0);
  play.focus();
}

/**
 * @param {IconName} name
 * @param {string} label
 * @param {() => void} onclick
 */
function stepButton(name, label, onclick) {
  return el(
    "button",
    { class: "button", "aria-label": label, title: label, "data-repeats": true, onclick },
    icon(name),
  );
}
