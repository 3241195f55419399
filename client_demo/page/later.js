/** What a first hand does not need. It is a bundle of its own, which `screens/on-demand.js` loads. */

export { openCoachSettings } from "./features/coach/settings.js";
export { openHelp } from "./features/help.js";
export { openHistory, openLinkedRound } from "./features/history/history.js";
export { openHostControls } from "./features/hosting/host-controls.js";
export { openNewRoomForm } from "./features/hosting/room-form.js";
export { openTournamentForm } from "./features/hosting/tournament-form.js";
export { openChart } from "./features/odds/chart.js";
export { openTournament } from "./screens/tournament/tournament.js";
