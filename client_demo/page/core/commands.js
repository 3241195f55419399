/** What the page knows of each command: whether it names a table, and what answers it. */

/** @import * as Wire from "./protocol.d.ts" */

/** Every other command names its table, so that a late copy cannot land on another one. */
export const NEEDS_NO_TABLE = new Set([
  "get_profile",
  "get_rooms",
  "set_name",
  "create_transfer_code",
  "create_recovery_key",
  "get_devices",
  "sign_out",
  "get_my_data",
  "delete_me",
  "list_tables",
  "find_table",
  "create_table",
  "get_odds",
  "create_tournament",
  "enter_tournament",
  "leave_tournament",
  "get_tournament",
  "get_tournament_invite",
  "get_tournament_results",
  "start_tournament",
  "pause_tournament",
  "end_tournament",
  "repeat_tournament",
  "enter_bots",
  "rename_entrant",
  "remove_entrant",
  "name_organiser",
]);

/**
 * @typedef {object} Replies
 * @property {Wire.Profile} get_profile
 * @property {Wire.Rooms} get_rooms
 * @property {Wire.TransferCode} create_transfer_code
 * @property {Wire.RecoveryKey} create_recovery_key
 * @property {Wire.Devices} get_devices
 * @property {Wire.MyData} get_my_data
 * @property {Wire.Tables} list_tables
 * @property {Wire.TableFound} find_table
 * @property {Wire.TableCreated} create_table
 * @property {Wire.OddsReply} get_odds
 * @property {Wire.Invite} get_invite
 * @property {Wire.LedgerReply} get_ledger
 * @property {Wire.History} get_history
 * @property {Wire.HostLog} get_host_log
 * @property {Wire.PastRound} get_round
 * @property {Wire.Advice} get_advice
 * @property {Wire.Count} get_count
 * @property {Wire.Season} get_season
 * @property {Wire.PastNight} get_night
 * @property {Wire.TournamentCreated} create_tournament
 * @property {Wire.TournamentCreated} repeat_tournament
 * @property {Wire.Tournament} get_tournament
 * @property {Wire.Invite} get_tournament_invite
 * @property {Wire.TournamentResults} get_tournament_results
 */
