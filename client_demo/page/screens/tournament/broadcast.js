/** The big screen: a strip that names the event, over a scene for each stage. */

/** @import { Lifetime } from "../../core/lifetime.js" */
/** @import { TournamentWatch } from "../../core/tournament.js" */

import { languageButton } from "../../features/language.js";
import { createCountdown } from "../../features/tournament/countdown.js";
import { stageInWords } from "../../features/tournament/words.js";
import { placeName } from "../../text/names.js";
import { t } from "../../text/text.js";
import { el, setChildren, setText } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { setTitle } from "../../ui/title.js";
import { stayAwake } from "../room/tv-screen.js";
import { showFinal } from "./broadcast-final.js";
import { arrivalsScene, leaderboardScene, podiumScene } from "./broadcast-scenes.js";

const ROWS = 100;
const SHORT_NAME = 14;

/**
 * It shows one stage, and is made anew for the next.
 * @param {HTMLElement} screen
 * @param {TournamentWatch} watch
 * @param {Lifetime} lifetime
 * @param {string | null} final its table, while it is played
 * @returns {(() => Promise<void>) | void} resolves once the final's last hand has been seen
 */
export function showBroadcast(screen, watch, lifetime, final) {
  if (!watch.latest) return;
  const { stage } = watch.latest;
  const name = placeName(watch.latest.name);
  const status = el("p", { class: "broadcast-stage", role: "status" });
  const progress = el("p", { class: "broadcast-progress" });
  const strip = el(
    "header",
    null,
    icon("trophy"),
    el("h1", { dir: "auto", class: name.length > SHORT_NAME && "long" }, name),
    progress,
    createCountdown(watch, lifetime),
    status,
  );
  const main = el("main", { class: "broadcast", "data-stage": stage }, strip, languageButton());
  setChildren(screen, main);
  setTitle(name);
  stayAwake(lifetime);
  lifetime.add(
    watch.showPage({ rows: ROWS }),
    // The result is not given away while the final's last cards land.
    watch.follow(
      (now) => now.stage === stage && { words: stageInWords(now), paused: now.paused_at !== null },
      (facts) => {
        if (!facts) return;
        setText(status, facts.words);
        main.classList.toggle("paused", facts.paused);
      },
    ),
  );
  if (final) return showFinal(main, progress, watch, lifetime, final);
  if (stage === "open") return main.append(arrivalsScene(watch, lifetime));
  if (stage === "over") return main.append(podiumScene(watch, lifetime));
  main.append(leaderboardScene(watch, lifetime));
  lifetime.add(
    watch.follow(
      ({ tables_playing: count }) => t("tournament.tablesPlaying", { count }),
      (words) => setText(progress, words),
    ),
  );
}
