/** Line icons on a 24-unit grid. */

import { svg } from "./dom.js";

/** @type {(x: number, y: number, r: number) => string} */
const circle = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
const SPEAKER = "M4 9.5v5h3.5l4.5 4v-13l-4.5 4z";
const PADLOCK =
  "M6 11h12a1 1 0 0 1 1 1v7a1 1 0 0 1-1 1H6a1 1 0 0 1-1-1v-7a1 1 0 0 1 1-1zM12 14.5v2";
const BUBBLE =
  "M6 4.5h12a2 2 0 0 1 2 2V15a2 2 0 0 1-2 2h-7l-4 3.5V17H6a2 2 0 0 1-2-2V6.5a2 2 0 0 1 2-2z";
const EYE = `M2.5 12C5 7.5 8.2 5.5 12 5.5s7 2 9.5 6.5c-2.5 4.5-5.7 6.5-9.5 6.5s-7-2-9.5-6.5z${circle(12, 12, 2.75)}`;
const FIGURE = `${circle(9.5, 8, 3.5)}M3 20c0-3.5 2.8-5.5 6.5-5.5S16 16.5 16 20`;

const PATHS = {
  alert: "M12 4l9 15.5H3zM12 10v4.5M12 17v.1",
  back: "M14.5 5.5L8 12l6.5 6.5",
  ban: `${circle(12, 12, 8.5)}M6 6l12 12`,
  bin: "M4.5 7h15M9.5 7V4.5h5V7M6.5 7l.8 12.5h9.4L17.5 7M10 11v5M14 11v5",
  bot: "M7 8h10a2.5 2.5 0 0 1 2.5 2.5v6A2.5 2.5 0 0 1 17 19H7a2.5 2.5 0 0 1-2.5-2.5v-6A2.5 2.5 0 0 1 7 8zM12 8V4.5M9 12.5v2M15 12.5v2M2 12.5v2M22 12.5v2",
  chart:
    "M5 4h14a1 1 0 0 1 1 1v14a1 1 0 0 1-1 1H5a1 1 0 0 1-1-1V5a1 1 0 0 1 1-1zM4 9.5h16M4 14.5h16M9.5 4v16M14.5 4v16",
  chat: BUBBLE,
  check: "M5 12.5l4.5 4.5L19 7.5",
  chip: `${circle(12, 12, 8.5)}${circle(12, 12, 4.5)}M12 3.5v4M12 16.5v4M3.5 12h4M16.5 12h4`,
  clock: `${circle(12, 12, 8.5)}M12 7.5V12l3 2`,
  close: "M6 6l12 12M18 6L6 18",
  coach: "M12 5l10 4.5L12 14 2 9.5zM6.5 11.7v4.5c3 2.6 8 2.6 11 0v-4.5M22 9.5V15",
  copy: "M10 9h9a1 1 0 0 1 1 1v9a1 1 0 0 1-1 1h-9a1 1 0 0 1-1-1v-9a1 1 0 0 1 1-1zM5.5 15H5a1 1 0 0 1-1-1V5a1 1 0 0 1 1-1h9a1 1 0 0 1 1 1v.5",
  crown: "M5 18.5h14M5 15.5L3.5 7l5 3.5L12 5l3.5 5.5 5-3.5-1.5 8.5z",
  download: "M12 4v11M7.5 10.5L12 15l4.5-4.5M5 19.5h14",
  edit: "M4.5 19.5l1-4.5L16 4.5 19.5 8 9 18.5zM13.5 7l3.5 3.5",
  eye: EYE,
  flag: "M6 20.5V4M6 5h12l-2.5 4 2.5 4H6",
  forward: "M9.5 5.5L16 12l-6.5 6.5",
  globe: `${circle(12, 12, 8.5)}M3.5 12h17M12 3.5c-5 5-5 12 0 17M12 3.5c5 5 5 12 0 17`,
  help: `${circle(12, 12, 9)}M9.4 9.6a2.6 2.6 0 1 1 4 2.2c-.9 .6-1.4 1-1.4 2M12 16.8v.1`,
  invite: `${FIGURE}M19 7.5v6M16 10.5h6`,
  key: `${circle(8, 15.5, 4)}M11 12.5L19.5 4M16.5 7l3 3M14 9.5l2 2`,
  leave: "M10 4.5H6a1 1 0 0 0-1 1v13a1 1 0 0 0 1 1h4M10.5 12H20M16 8l4 4-4 4",
  ledger:
    "M6 3.5h12a1 1 0 0 1 1 1v15a1 1 0 0 1-1 1H6a1 1 0 0 1-1-1v-15a1 1 0 0 1 1-1zM8.5 8h7M8.5 12h7M8.5 16h4",
  lock: `${PADLOCK}M8 11V8a4 4 0 0 1 8 0v3`,
  menu: "M4 7h16M4 12h16M4 17h16",
  more: `${circle(5.5, 12, 0.8)}${circle(12, 12, 0.8)}${circle(18.5, 12, 0.8)}`,
  muted: `${SPEAKER}M16 9.5l5 5M21 9.5l-5 5`,
  pause: "M8.5 5.5v13M15.5 5.5v13",
  people: `${FIGURE}M16 4.8a3.5 3.5 0 0 1 0 6.4M18.5 15c1.8.9 2.8 2.6 2.8 5`,
  phone:
    "M8.5 3h7A1.5 1.5 0 0 1 17 4.5v15a1.5 1.5 0 0 1-1.5 1.5h-7A1.5 1.5 0 0 1 7 19.5v-15A1.5 1.5 0 0 1 8.5 3zM11 17.5h2",
  play: "M7.5 5v14L19 12z",
  plus: "M12 5v14M5 12h14",
  send: "M12 19V5.5M6 11l6-6 6 6",
  settings: `M4 7.5h8.5M17.5 7.5H20M4 16.5h2.5M11.5 16.5H20${circle(15, 7.5, 2.5)}${circle(9, 16.5, 2.5)}`,
  share: "M12 14.5V3.5M8 7l4-4 4 4M7.5 11H5.5v9h13v-9h-2",
  shield:
    "M12 3l7.5 2.8v5.7c0 4.6-3 7.8-7.5 9.5-4.5-1.7-7.5-4.9-7.5-9.5V5.8zM8.8 12l2.3 2.3 4.2-4.6",
  silenced: `${BUBBLE}M9.5 8.3l5 5M14.5 8.3l-5 5`,
  sound: `${SPEAKER}M15.5 9a4 4 0 0 1 0 6M18 6.5a7.5 7.5 0 0 1 0 11`,
  trophy:
    "M7.5 4h9v5.5a4.5 4.5 0 0 1-9 0zM7.5 6H4v1.5A3.5 3.5 0 0 0 7.7 11M16.5 6H20v1.5a3.5 3.5 0 0 1-3.7 3.5M12 14v5.5M8 20h8",
  tv: "M4 5h16a1 1 0 0 1 1 1v10a1 1 0 0 1-1 1H4a1 1 0 0 1-1-1V6a1 1 0 0 1 1-1zM8.5 20.5h7",
  unlock: `${PADLOCK}M8 11V8a4 4 0 0 1 7.6-1.7`,
  unseen: `${EYE}M4.5 4.5l15 15`,
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  return svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: PATHS[name] }),
  );
}
