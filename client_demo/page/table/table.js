/** The live table: the felt, my controls, sound and speech, all following a session. */

/** @import { Session } from "../core/session.js" */
/** @import { Playing } from "./controls/control.js" */

import { t } from "../text/text.js";
import { el } from "../ui/dom.js";
import { setTitleAlert } from "../ui/title.js";
import { toast } from "../ui/toast.js";
import { Announcer } from "./announcer.js";
import { BetsBehind } from "./behind.js";
import { betweenFrames } from "./between-frames.js";
import { Bar } from "./controls/bar.js";
import { createFelt } from "./felt.js";
import { backedLine } from "./phrases.js";
import { playSound, soundOf, soundOfNet, wakeSoundOnGesture } from "./sound.js";

/** Until the frame that shows its cause has been drawn, which making the sound would hold up. */
const SOUND_DELAY_MS = 30;

/**
 * Fills `root`, which hears a bubbling "shown" with `{ event, table }` as each event lands,
 * and "backed" with `{ line, net }` as the result of my bet behind does.
 * @param {HTMLElement} root
 * @param {Session} session its `table` is set
 * @param {Playing} [playing] without it this is the TV view, with no controls
 */
export function mountTable(root, session, playing) {
  if (!session.table) throw new Error("the session has no table to show");
  const announcer = new Announcer();
  const behind = new BetsBehind(session);
  const bar = playing && new Bar({ session, behind, changed: refresh, staked }, playing);
  const feltRoot = el("div", { class: "felt-root" });
  const game = el(
    "div",
    { class: "game" },
    el("div", { class: "game-grid" }, feltRoot, bar?.element),
    announcer.element,
  );
  root.append(game);

  const viewer = () => (playing ? session.me.id : "");
  const now = () => session.now();
  let mounted = true;
  const felt = createFelt(feltRoot, {
    table: session.table,
    notes: { viewer: viewer(), live: true },
    touches: bar?.touches,
    onStart(event, table) {
      const sound = soundOf(event, table, viewer());
      if (sound) betweenFrames(SOUND_DELAY_MS, () => playSound(sound));
    },
    onShown(event, table) {
      announcer.tell(event, table, viewer(), behind.followed);
      root.dispatchEvent(new CustomEvent("shown", { bubbles: true, detail: { event, table } }));
    },
    onChange: refresh,
  });

  function refresh() {
    if (!mounted) return;
    const { table } = felt;
    const prompt = bar?.draw(table);
    const online = session.status === "online";
    felt.note({
      viewer: viewer(),
      away: session.audience.away,
      draft: prompt?.draft ?? null,
      now: online ? now : null,
      backers: behind.backersAt(table),
      backing: bar ? behind.backingAt(table) : null,
      mayBack: Boolean(bar) && online && behind.isOpenTo(table),
    });
    if (bar) tellResultBehind();
    const focused = document.activeElement;
    if (game.contains(focused) && focused?.closest("[hidden]")) bar?.element.focus();
    announcer.call(prompt?.urgent || prompt?.mistake || prompt?.aloud ? prompt.text : "");
    setTitleAlert(prompt?.urgent ? t("table.yourTurn") : null);
  }

  function tellResultBehind() {
    const result = behind.newResult(felt.table);
    if (!result) return;
    const line = backedLine(result);
    // Where the felt has gone on to another round, or to my own seat, it has no place for it.
    if (felt.table.phase === "settled" && behind.isOpenTo(felt.table)) announcer.say(line);
    else toast(line);
    playSound(soundOfNet(result.net));
    root.dispatchEvent(new CustomEvent("backed", { detail: { line, net: result.net } }));
  }

  function takeNewsBehind() {
    behind.takeNews();
    refresh();
  }

  /** @param {Element} [source] */
  function staked(source) {
    playSound("chip");
    if (source) felt.tossChip(source);
  }

  const listening = new AbortController();
  wakeSoundOnGesture(listening.signal);
  const subscriptions = [
    session.on("update", ({ events }) => {
      behind.takeNews();
      felt.play(events);
      refresh();
    }),
    session.on("snapshot", ({ table, reason }) => {
      behind.takeNews();
      if (reason === "changed") felt.follow(table);
      else felt.show(table);
    }),
    session.on("backers", takeNewsBehind),
    session.on("backing", takeNewsBehind),
    session.on("audience", refresh),
    session.on("status", refresh),
  ];
  refresh();

  return {
    destroy() {
      mounted = false;
      for (const unsubscribe of subscriptions) unsubscribe();
      listening.abort();
      felt.destroy();
      bar?.destroy();
      game.remove();
      setTitleAlert(null);
    },
  };
}
