// Written by scripts/generate from the models in protocol/. Do not edit.

export type Action =
  | "hit"
  | "stand"
  | "double"
  | "split"
  | "surrender";

export type Outcome =
  | "blackjack"
  | "win"
  | "push"
  | "lose"
  | "bust"
  | "surrender"
  | "even_money";

export type Phase =
  | "betting"
  | "offers"
  | "playing"
  | "settled";

export type Preset =
  | "online"
  | "casino";

export type HouseKind =
  | "online"
  | "casino"
  | "party";

export type Stage =
  | "open"
  | "qualifying"
  | "final"
  | "over";

export type SideBet =
  | "perfect_pairs"
  | "21+3";

export type SideResult =
  | "perfect"
  | "coloured"
  | "mixed"
  | "suited_trips"
  | "straight_flush"
  | "trips"
  | "straight"
  | "flush";

export type ErrorCode =
  | "bad_message"
  | "unsupported_protocol"
  | "hello_first"
  | "unknown_token"
  | "no_such_table"
  | "unsupported_table"
  | "no_such_player"
  | "no_such_round"
  | "wrong_password"
  | "locked"
  | "banned"
  | "muted"
  | "not_joined"
  | "not_seated"
  | "already_seated"
  | "seat_taken"
  | "table_full"
  | "already_entered"
  | "too_late"
  | "paused"
  | "stale"
  | "not_your_turn"
  | "illegal_action"
  | "invalid_bet"
  | "insufficient_chips"
  | "forbidden"
  | "rate_limited"
  | "unavailable"
  | "internal_error";

export type Command =
  | Hello
  | Ping
  | GetProfile
  | GetRooms
  | SetName
  | CreateTransferCode
  | CreateRecoveryKey
  | GetDevices
  | SignOut
  | GetMyData
  | DeleteMe
  | ListTables
  | FindTable
  | CreateTable
  | GetOdds
  | Join
  | Leave
  | Say
  | ReportPlayer
  | GetInvite
  | GetLedger
  | GetSeason
  | GetNight
  | GetHistory
  | GetHostLog
  | GetRound
  | GetAdvice
  | GetCount
  | Sit
  | LeaveSeat
  | JoinQueue
  | LeaveQueue
  | SitOut
  | ComeBack
  | Rebuy
  | PlaceBet
  | BetBehind
  | Deal
  | AnswerOffer
  | Act
  | Pause
  | Resume
  | ChangeTable
  | GrantChips
  | TakeBackChips
  | DealNow
  | SitPlayerOut
  | Shuffle
  | EndNight
  | NewSeason
  | RemovePlayer
  | BanPlayer
  | MutePlayer
  | DeleteLine
  | SlowChat
  | NameCoHost
  | GiveRow
  | LockTable
  | HandOver
  | AddBot
  | CloseTable
  | CreateTournament
  | EnterTournament
  | LeaveTournament
  | GetTournament
  | GetTournamentInvite
  | GetTournamentResults
  | StartTournament
  | PauseTournament
  | EndTournament
  | RepeatTournament
  | EnterBots
  | RenameEntrant
  | RemoveEntrant
  | NameOrganiser;

export type ServerMessage =
  | Ok
  | Error
  | Welcome
  | Profile
  | ProfileChanged
  | RecoveryKey
  | Devices
  | MyData
  | Announcement
  | Rooms
  | Pong
  | Tables
  | TableCreated
  | TableFound
  | Invite
  | TransferCode
  | LedgerReply
  | Season
  | PastNight
  | TournamentCreated
  | Tournament
  | TournamentResults
  | History
  | HostLog
  | PastRound
  | OddsReply
  | Advice
  | Count
  | Snapshot
  | Update
  | Detached
  | Chat
  | ChatDeleted
  | Audience
  | Backers
  | Backing
  | StoreStatus;

export type Event =
  | SeatTaken
  | SeatLeaving
  | SeatLeft
  | SeatSatOut
  | SeatCameBack
  | SeatRenamed
  | ChipsAdded
  | BettingOpened
  | BetPlaced
  | SeatReady
  | SeatNotReady
  | RoundStarted
  | CardDealt
  | SideBetSettled
  | OffersOpened
  | OfferAnswered
  | InsuranceSettled
  | TurnStarted
  | ActionTaken
  | HandSplit
  | DeadlineChanged
  | TurnsRestarted
  | HoleRevealed
  | HandSettled
  | RoundEnded
  | ShoeRetired
  | QueueChanged
  | RotationChanged
  | TournamentChanged
  | NightEnded
  | HostActed
  | HostChanged
  | HostingChanged
  | TableChanged;

export type CommandType = Command["type"];

/** What a sender chooses of a command: all but its `type` and `id`. */
export type CommandFields<T extends CommandType> = Omit<
  Extract<Command, { type: T }>,
  "type" | "id"
>;

/** The reply to each type of command, unless it is refused. */
export interface Replies {
  hello: Welcome;
  ping: Pong;
  get_profile: Profile;
  get_rooms: Rooms;
  set_name: Ok;
  create_transfer_code: TransferCode;
  create_recovery_key: RecoveryKey;
  get_devices: Devices;
  sign_out: Ok;
  get_my_data: MyData;
  delete_me: Ok;
  list_tables: Tables;
  find_table: TableFound;
  create_table: TableCreated;
  get_odds: OddsReply;
  join: Snapshot;
  leave: Ok;
  say: Ok;
  report_player: Ok;
  get_invite: Invite;
  get_ledger: LedgerReply;
  get_season: Season;
  get_night: PastNight;
  get_history: History;
  get_host_log: HostLog;
  get_round: PastRound;
  get_advice: Advice;
  get_count: Count;
  sit: Ok;
  leave_seat: Ok;
  join_queue: Ok;
  leave_queue: Ok;
  sit_out: Ok;
  come_back: Ok;
  rebuy: Ok;
  bet: Ok;
  bet_behind: Ok;
  deal: Ok;
  answer_offer: Ok;
  act: Ok;
  pause: Ok;
  resume: Ok;
  change_table: Ok;
  grant_chips: Ok;
  take_back_chips: Ok;
  deal_now: Ok;
  sit_player_out: Ok;
  shuffle: Ok;
  end_night: Ok;
  new_season: Ok;
  remove_player: Ok;
  ban_player: Ok;
  mute_player: Ok;
  delete_line: Ok;
  slow_chat: Ok;
  name_co_host: Ok;
  give_row: Ok;
  lock_table: Ok;
  hand_over: Ok;
  add_bot: Ok;
  close_table: Ok;
  create_tournament: TournamentCreated;
  enter_tournament: Ok;
  leave_tournament: Ok;
  get_tournament: Tournament;
  get_tournament_invite: Invite;
  get_tournament_results: TournamentResults;
  start_tournament: Ok;
  pause_tournament: Ok;
  end_tournament: Ok;
  repeat_tournament: TournamentCreated;
  enter_bots: Ok;
  rename_entrant: Ok;
  remove_entrant: Ok;
  name_organiser: Ok;
}

/** Decides the turn. */
export interface Act {
  type: "act";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
  /** If given, it must be the table that the connection watches. */
  table?: string | null;
  turn: number;
  action: Action;
}

/** Ends the seat's turn: one for every `turn_started`, and no others. */
export interface ActionTaken {
  type: "action_taken";
  seat: number;
  hand: number;
  action: Action;
  /** The server acted for the seat. */
  auto: boolean;
  wager: number;
  stack: number;
}

/** Seats a bot that plays basic strategy. `remove_player` takes it away. */
export interface AddBot {
  type: "add_bot";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
  /** If given, it must be the table that the connection watches. */
  table?: string | null;
}

/** Answers `get_advice`. */
export interface Advice {
  type: "advice";
  /** The command's `id`. Null on a message that comes unasked, or where no id could be read. */
  reply_to: string | null;
  turn: number;
  best: Action;
  /** The expected net of each action on offer, as a multiple of the seat's first bet. */
  values: Partial<Record<Action, number>>;
}

/** From the site's operator, to every connection. It replaces the one before. */
export interface Announcement {
  type: "announcement";
  /** Null when it is taken down. */
  announcement: AnnouncementView | null;
}

export interface AnnouncementView {
  text: string | null;
  restart_at: number | null;
  /** When to stop showing it. */
  until: number;
}

/** With none of the three choices it declines. */
export interface AnswerOffer {
  type: "answer_offer";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
  /** If given, it must be the table that the connection watches. */
  table?: string | null;
  round: number;
  insurance?: number | null;
  even_money?: boolean | null;
  surrender?: boolean | null;
  /** Left out: the player's lowest with an open offer. */
  seat?: number | null;
}

/** Who watches now, outside `seq`. */
export interface Audience {
  type: "audience";
  /** People who watch without a seat. */
  count: number;
  /** Up to 50 of them. */
  watchers: Player[];
  /** Seated people who have no connection to the table. */
  away: string[];
  /** Up to 20 who have joined only with `display`. They are not in `count`. */
  screens: Player[];
  /** Seated or queued people who are here in more than one tab or device, screens aside. */
  connected_twice: string[];
  table: string;
}

export interface AudienceView {
  /** People who watch without a seat. */
  count: number;
  /** Up to 50 of them. */
  watchers: Player[];
  /** Seated people who have no connection to the table. */
  away: string[];
  /** Up to 20 who have joined only with `display`. They are not in `count`. */
  screens: Player[];
  /** Seated or queued people who are here in more than one tab or device, screens aside. */
  connected_twice: string[];
}

export interface BackerRecord {
  player?: string | null;
  name?: string | null;
  bet: number;
  /** Before the bet. Left out: plenty. */
  stack?: number | null;
  net?: number | null;
}

/** Outside `seq`, a few times a second at most. It replaces the one before. */
export interface Backers {
  type: "backers";
  round: number;
  /** Only those that have backers. */
  seats: SeatBackers[];
  table: string;
}

/** The bets behind the seats in one round. They stay until betting opens again. */
export interface BackersView {
  round: number;
  /** Only those that have backers. */
  seats: SeatBackers[];
}

/** Only for the player whose chips these are, whenever they change while they have no seat. */
export interface Backing {
  type: "backing";
  /** Less a bet that is not settled. Doubles and splits are matched when the round ends. */
  stack: number;
  /** Null, like `seat`, where there is no bet. */
  round: number | null;
  seat: number | null;
  amount: number;
  /** Once the round has ended: the bet with all that it matched. */
  wager: number | null;
  /** Once the round has ended. */
  net: number | null;
  table: string;
}

/** The chips of someone who has no seat, and their latest bet behind. */
export interface BackingView {
  /** Less a bet that is not settled. Doubles and splits are matched when the round ends. */
  stack: number;
  /** Null, like `seat`, where there is no bet. */
  round: number | null;
  seat: number | null;
  amount: number;
  /** Once the round has ended: the bet with all that it matched. */
  wager: number | null;
  /** Once the round has ended. */
  net: number | null;
}

/** Removes someone and keeps them out, or lifts the ban. */
export interface BanPlayer {
  type: "ban_player";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
  /** If given, it must be the table that the connection watches. */
  table?: string | null;
  /** The player's id. */
  player: string;
  banned?: boolean;
}

export interface Bet {
  seat: number;
  amount: number;
  side_bets: Partial<Record<SideBet, number>>;
}

/** For someone without a seat: sets their one bet on a seat's hands; 0 takes it back. */
export interface BetBehind {
  type: "bet_behind";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
  /** If given, it must be the table that the connection watches. */
  table?: string | null;
  round: number;
  seat: number;
  amount: number;
}

/** The wager in the circle is now `amount`, and the seat does not sit out. */
export interface BetPlaced {
  type: "bet_placed";
  seat: number;
  amount: number;
  stack: number;
  /** All that the seat now has. */
  side_bets: Partial<Record<SideBet, number>>;
}

/** A new round: clears cards, bets and readiness. The phase is `betting`. */
export interface BettingOpened {
  type: "betting_opened";
  round: number;
  commitment: string;
  cards_left: number | null;
}

/** One card fewer is left in the shoe. `total` and `soft` count the cards that show. */
export interface CardDealt {
  type: "card_dealt";
  /** Null: the dealer. */
  seat: number | null;
  hand: number;
  /** Null: the hole card. */
  card: string | null;
  total: number;
  soft: boolean;
}

/**
 * The name and settings change at once, and a new pace starts the running clock again. Rules
 * wait for the round in play. So do fewer seats, while a bot has a hand on one of them.
 */
export interface ChangeTable {
  type: "change_table";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
  /** If given, it must be the table that the connection watches. */
  table?: string | null;
  name?: string | null;
  rules?: RuleChoice | null;
  settings?: SettingsChoice | null;
}

export interface ChartRow {
  kind: "hard" | "soft" | "pair";
  /** The total, or for a pair the card: `2` to `10`, `A`. */
  hand: string;
  /**
   * Against an upcard of 2 to 10, then an ace. `H` hit, `S` stand, `P` split, `D` double and
   * `R` surrender; a second letter says what to do where that is not allowed, as in `Dh`.
   */
  moves: string[];
}

/** A line of chat, outside `seq`. */
export interface Chat {
  type: "chat";
  table: string;
  line: ChatLine;
}

/** Lines that were taken out of the chat, outside `seq`. */
export interface ChatDeleted {
  type: "chat_deleted";
  table: string;
  lines: string[];
}

export interface ChatLine {
  id: string;
  at: number;
  player: Player;
  text: string;
}

export interface ChipHistory {
  player: Player;
  /** The starting stack, and then the stack after each round. */
  qualifying: number[];
  /** The same. Empty for someone who was not in the final. */
  final: number[];
}

/** Chips came from outside the game. */
export interface ChipsAdded {
  type: "chips_added";
  seat: number;
  amount: number;
  stack: number;
  /**
   * `rebuy`, `grant`, with a negative amount `taken_back`, or with either `new_night` or
   * `given_row`.
   */
  reason: string;
}

/** Closes the room for good, after the round in play. A host who stands in may not. */
export interface CloseTable {
  type: "close_table";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
  /** If given, it must be the table that the connection watches. */
  table?: string | null;
}

/** Ends sitting out, as a bet also does. It also keeps a seat that was left within the round. */
export interface ComeBack {
  type: "come_back";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
  /** If given, it must be the table that the connection watches. */
  table?: string | null;
}

/** Answers `get_count`: the Hi-Lo count of the cards that this shoe has shown. */
export interface Count {
  type: "count";
  /** The command's `id`. Null on a message that comes unasked, or where no id could be read. */
  reply_to: string | null;
  /** The last update that it counts. */
  seq: number;
  /** +1 for each 2 to 6, and -1 for each ten or ace. */
  running: number;
  /** The running count for each deck that is still unseen. */
  true: number;
  /** The cards in the shoe, and a hole card that is face down. */
  unseen: number;
}

/** Makes a key for `hello`, in place of any earlier one. Reply: `recovery_key`. */
export interface CreateRecoveryKey {
  type: "create_recovery_key";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
}

/** Opens a room. The sender is its host, and has not joined yet. Reply: `table_created`. */
export interface CreateTable {
  type: "create_table";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
  name?: string | null;
  rules?: RuleChoice | null;
  settings?: SettingsChoice | null;
  bots?: number;
}

/**
 * The sender is its organiser, and plays only by entering. Reply: `tournament_created`.
 * Unless they are given, `turns` is `at_once` and the coach is off. `settings.seats` is the
 * size of the qualifying tables. Several seats, bets behind, rebuys, a listing and taking
 * turns at the seats are refused.
 */
export interface CreateTournament {
  type: "create_tournament";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
  name?: string | null;
  rules?: RuleChoice | null;
  settings?: SettingsChoice | null;
  rounds?: number;
  /** 0 is no final. */
  final_rounds?: number;
  /** No qualifying round starts after this much play. A pause does not count. */
  minutes?: number | null;
}

/** Makes a code that works once, for ten minutes, in `hello`. Reply: `transfer_code`. */
export interface CreateTransferCode {
  type: "create_transfer_code";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
}

/**
 * For any change of the table's clock that no other event carries. Unless players decide at
 * once, it is also the deadline of the open turn.
 */
export interface DeadlineChanged {
  type: "deadline_changed";
  deadline: number | null;
  paused: boolean;
}

/** The player's bets are final, and all of their seats are ready. */
export interface Deal {
  type: "deal";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
  /** If given, it must be the table that the connection watches. */
  table?: string | null;
  round: number;
}

/** Starts the round with the bets that are final. Other bets return to their stacks. */
export interface DealNow {
  type: "deal_now";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
  /** If given, it must be the table that the connection watches. */
  table?: string | null;
  round: number;
}

export interface DealerView {
  /** Null is the hole card, face down. */
  cards: (string | null)[];
}

/** Takes a line out of the chat, for everyone. */
export interface DeleteLine {
  type: "delete_line";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
  /** If given, it must be the table that the connection watches. */
  table?: string | null;
  line: string;
}

/**
 * Deletes the player for good, and closes all of their connections. Reply: `ok`. Their name
 * then goes from chat, ledgers, history and the names of rooms.
 */
export interface DeleteMe {
  type: "delete_me";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
}

/** The connection no longer watches the table. */
export interface Detached {
  type: "detached";
  table: string;
  /** `closed`, `removed`, `banned`, or `unsupported` when new rules need a feature. */
  reason: string;
  /** A closed room's final ledger. */
  ledger: Ledger | null;
}

export interface Device {
  id: string;
  browser: string | null;
  /** Both are read from its `User-Agent`, such as `Firefox` and `Android`. */
  system: string | null;
  /** Null for a token that an earlier release gave out. */
  added_at: number | null;
  /** Its last `hello`. */
  seen_at: number | null;
  /** It is the one that asks. */
  current: boolean;
}

/** Answers `get_devices`. */
export interface Devices {
  type: "devices";
  /** The command's `id`. Null on a message that comes unasked, or where no id could be read. */
  reply_to: string | null;
  /** The last seen first. */
  devices: Device[];
}

/**
 * Keeps the ledger as a dated result, and gives everyone the starting stack anew. It waits
 * for the round in play. During betting, the bets return first.
 */
export interface EndNight {
  type: "end_night";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
  /** If given, it must be the table that the connection watches. */
  table?: string | null;
}

/** For an organiser: the rounds in play are the last, and stacks count as they then stand. */
export interface EndTournament {
  type: "end_tournament";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
  /** Its code, in any letter case. */
  tournament: string;
  /** End only the qualifying, and go on to the final. */
  play_final?: boolean;
}

/** For an organiser: enters bots that play basic strategy. */
export interface EnterBots {
  type: "enter_bots";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
  /** Its code, in any letter case. */
  tournament: string;
  count?: number;
}

/**
 * Enters under the player's present name. A latecomer gets all of their rounds at a new
 * table. It needs the feature `tournaments`, and those of the tournament's rules.
 */
export interface EnterTournament {
  type: "enter_tournament";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
  /** Its code, in any letter case. */
  tournament: string;
  /** Not asked of entrants and organisers. */
  password?: string | null;
}

/** A refusal. It changed nothing, except that the outcome of `unavailable` is unknown. */
export interface Error {
  type: "error";
  /** The command's `id`. Null on a message that comes unasked, or where no id could be read. */
  reply_to: string | null;
  code: string;
  /** Tells a person what to do, in English. */
  message: string;
  /** Names the sentence in `message`, for a client that has its own wording. */
  reason: string | null;
  /** The values in that sentence. Amounts are cents. */
  params: Record<string, number | string>;
  /** With `rate_limited`: how long to wait before trying again. */
  retry_after: number | null;
}

/**
 * Names the house table that holds the bankroll, or the liveliest one with a free seat. For
 * ten seconds, that seat is counted as taken when others ask. Reply: `table_found`.
 */
export interface FindTable {
  type: "find_table";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
  preset?: Preset | null;
  /**
   * In place of `preset`, as `list_tables` gives it. With neither, it is the site's first
   * kind. The usual `party` needs the features `side_bets`, `several_seats` and `at_once`.
   */
  kind?: string | null;
}

/** Asks the coach about the sender's own turn. Nobody else is told. Reply: `advice`. */
export interface GetAdvice {
  type: "get_advice";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
  /** If given, it must be the table that the connection watches. */
  table?: string | null;
  turn: number;
}

/** Asks the coach for the count of the shoe. Nobody else is told. Reply: `count`. */
export interface GetCount {
  type: "get_count";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
  /** If given, it must be the table that the connection watches. */
  table?: string | null;
}

/** Reads the devices that hold a token for the player. Reply: `devices`. */
export interface GetDevices {
  type: "get_devices";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
}

/** Reads past rounds, newest first. Reply: `history`. */
export interface GetHistory {
  type: "get_history";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
  /** If given, it must be the table that the connection watches. */
  table?: string | null;
  /** Only rounds with a lower number. */
  before?: number | null;
  limit?: number;
}

/** Reads what the room's hosts have done, newest first. Reply: `host_log`. */
export interface GetHostLog {
  type: "get_host_log";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
  /** If given, it must be the table that the connection watches. */
  table?: string | null;
  /** Only acts with a lower `seq`. */
  before?: number | null;
}

/** Reads the table's code, link and QR code. Reply: `invite`. */
export interface GetInvite {
  type: "get_invite";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
  /** If given, it must be the table that the connection watches. */
  table?: string | null;
}

/** Reads a hosted room's ledger. Reply: `ledger`. */
export interface GetLedger {
  type: "get_ledger";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
  /** If given, it must be the table that the connection watches. */
  table?: string | null;
}

/** Reads one page of all that the site keeps about the player. Reply: `my_data`. */
export interface GetMyData {
  type: "get_my_data";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
  /** From the last page that this connection got. Left out, the download starts again. */
  cursor?: string | null;
}

/** Reads all of one past night. Reply: `past_night`. */
export interface GetNight {
  type: "get_night";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
  /** If given, it must be the table that the connection watches. */
  table?: string | null;
  season: number;
  number: number;
}

/** Works out the house edge and the strategy chart of any rules. Reply: `odds`. */
export interface GetOdds {
  type: "get_odds";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
  rules: RuleChoice;
}

/** Reads the player's name and bankroll. Reply: `profile`. */
export interface GetProfile {
  type: "get_profile";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
}

/** Reads the hosted rooms that the player has visited, on any device. Reply: `rooms`. */
export interface GetRooms {
  type: "get_rooms";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
}

/** Reads one past round, with the events that play it again. Reply: `past_round`. */
export interface GetRound {
  type: "get_round";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
  /** If given, it must be the table that the connection watches. */
  table?: string | null;
  round: number;
}

/** Reads a room's past nights in one season, and their totals. Reply: `season`. */
export interface GetSeason {
  type: "get_season";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
  /** If given, it must be the table that the connection watches. */
  table?: string | null;
  /** Left out: the one that is running. */
  season?: number | null;
}

/** Reads the stage and one page of the standings. Reply: `tournament`. */
export interface GetTournament {
  type: "get_tournament";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
  /** Its code, in any letter case. */
  tournament: string;
  /** Not asked of entrants and organisers. */
  password?: string | null;
  cursor?: string | null;
  /**
   * Send the page again when it changes, about once a second at most. That goes on at any
   * table, until the next `get_tournament`.
   */
  watch?: boolean;
  /** A page's size. A phone that shows only its own rank can ask for none. */
  rows?: number;
}

/** Reads the tournament's code, link and QR code. Reply: `invite`. */
export interface GetTournamentInvite {
  type: "get_tournament_invite";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
  /** Its code, in any letter case. */
  tournament: string;
  /** Not asked of entrants and organisers. */
  password?: string | null;
}

/** Once it is over, reads the CSV and the leaders' chips. Reply: `tournament_results`. */
export interface GetTournamentResults {
  type: "get_tournament_results";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
  /** Its code, in any letter case. */
  tournament: string;
  /** Not asked of entrants and organisers. */
  password?: string | null;
}

/**
 * Adds a lost player's row in the ledger, and their past nights, to those of their new self.
 * The joined row keeps the results of both, and one starting stack.
 */
export interface GiveRow {
  type: "give_row";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
  /** If given, it must be the table that the connection watches. */
  table?: string | null;
  /** The player's id. */
  player: string;
  /** The id of a person who is in the room. */
  to: string;
}

/** Gives chips to a player or a backer. With a hand in play, they come when the round ends. */
export interface GrantChips {
  type: "grant_chips";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
  /** If given, it must be the table that the connection watches. */
  table?: string | null;
  /** The player's id. */
  player: string;
  amount: number;
}

/** Makes someone else the host. If they are away and stay away for a minute, it is undone. */
export interface HandOver {
  type: "hand_over";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
  /** If given, it must be the table that the connection watches. */
  table?: string | null;
  /** The player's id. */
  player: string;
}

export interface HandRecord {
  cards: string[];
  wager: number;
  outcome: Outcome;
}

/** The hand was paid, pushed or collected. */
export interface HandSettled {
  type: "hand_settled";
  seat: number;
  hand: number;
  outcome: Outcome;
  wager: number;
  net: number;
  stack: number;
}

/** All of the seat's hands after a split. */
export interface HandSplit {
  type: "hand_split";
  seat: number;
  hands: HandView[];
}

export interface HandView {
  cards: string[];
  wager: number;
  total: number;
  soft: boolean;
  outcome: Outcome | null;
  doubled: boolean;
  /** What the hand won or lost, once it is settled. */
  net: number | null;
}

/** Comes first. With no token, code or key it makes a guest. Reply: `welcome`. */
export interface Hello {
  type: "hello";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
  protocol: number;
  token?: string | null;
  name?: string | null;
  /**
   * From `create_transfer_code`: this device gets a token of its own for that player. If the
   * reply is lost, send the same `hello` again with the same `id`.
   */
  transfer_code?: string | null;
  /** From `create_recovery_key`: this device gets a token of its own for that player. */
  recovery_key?: string | null;
  /** What this client can follow beyond the first release. Unknown names are ignored. */
  features?: string[] | null;
}

/** Answers `get_history`. */
export interface History {
  type: "history";
  /** The command's `id`. Null on a message that comes unasked, or where no id could be read. */
  reply_to: string | null;
  /** Fewer than were asked for, if they are very large. */
  rounds: RoundRecord[];
  /** For the next page; null on the last. */
  before: number | null;
}

/** The dealer turned the hole card. */
export interface HoleRevealed {
  type: "hole_revealed";
  card: string;
  total: number;
  soft: boolean;
}

/** A stored `host_acted`. */
export interface HostAct {
  seq: number;
  at: number;
  host: Player;
  action: string;
  player: Player | null;
  amount: number | null;
}

/** A line for the table's log. Other events carry the effect. */
export interface HostActed {
  type: "host_acted";
  host: Player;
  /**
   * `pause`, `resume`, `change_rules`, `change_settings`, `grant`, `remove`, `ban`, `unban`,
   * `mute`, `unmute`, `lock`, `unlock`, `hand_over`, `add_bot`, `take_back`, `deal_now`,
   * `sit_out`, `shuffle`, `end_night`, `new_season`, `delete_line`, `slow_chat`, `fast_chat`,
   * `co_host`, `not_co_host`, `give_row` (names the lost player, and is followed by `got_row`,
   * which names their new self and the chips) or `close`.
   */
  action: string;
  player: Player | null;
  amount: number | null;
}

/** The room has another host. A snapshot follows. */
export interface HostChanged {
  type: "host_changed";
  host: Player;
  previous: string;
  /** `handed_over`, `absent` or `returned`. */
  reason: string;
}

/** Answers `get_host_log`. */
export interface HostLog {
  type: "host_log";
  /** The command's `id`. Null on a message that comes unasked, or where no id could be read. */
  reply_to: string | null;
  acts: HostAct[];
  /** For the next page; null on the last. */
  before: number | null;
}

/** What the host has put in force. */
export interface Hosting {
  /** Only those who were in the room when it was locked may join. */
  locked: boolean;
  /** The room closes after this round. */
  closing: boolean;
  /** The rules that apply from the next round. */
  next_rules: Rules | null;
  muted: Player[];
  banned: Player[];
  /** The host stands in for the room's own, who is away. */
  stand_in: boolean;
  /** The shoe is retired after this round. */
  shuffling: boolean;
  /** When the room closed. Only a `join` with `review` sees such a room. */
  closed_at: number | null;
  /** The night ends after this round. */
  ending_night: boolean;
  /** They have the powers of a host who stands in, at all times. */
  co_hosts: Player[];
  /** The seconds that a guest waits between lines of chat. */
  slow_chat: number;
}

/** The table's whole `hosting`. */
export interface HostingChanged {
  type: "hosting_changed";
  hosting: Hosting;
}

/** The seat's insurance was paid or collected, and has left the felt. */
export interface InsuranceSettled {
  type: "insurance_settled";
  seat: number;
  net: number;
  stack: number;
}

/** Answers `get_invite` and `get_tournament_invite`. */
export interface Invite {
  type: "invite";
  /** The command's `id`. Null on a message that comes unasked, or where no id could be read. */
  reply_to: string | null;
  code: string;
  link: string;
  /** The link as a QR code: one string a row, `1` for a dark module, without the quiet zone. */
  qr: string[];
}

/** Watches that table, and no other. It may be repeated. Reply: `snapshot`. */
export interface Join {
  type: "join";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
  /** Its id, in any letter case. */
  table: string;
  /** Not asked of the host, nor of anyone seated or queued. */
  password?: string | null;
  /** This is a shared screen: it is listed apart from the audience, and cannot chat. */
  display?: boolean;
  /**
   * Also accept a closed room, whose ledger and history can then be read. Without this, a
   * closed room is refused with `no_such_table` and the reason `table_closed`.
   */
  review?: boolean;
}

/** Waits for a seat. The queue is seated in order, ahead of `sit`. */
export interface JoinQueue {
  type: "join_queue";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
  /** If given, it must be the table that the connection watches. */
  table?: string | null;
}

/** Stops watching. A seat is kept. Reply: `ok`. */
export interface Leave {
  type: "leave";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
  /** If given, it must be the table that the connection watches. */
  table?: string | null;
}

/** Stops waiting for a seat. */
export interface LeaveQueue {
  type: "leave_queue";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
  /** If given, it must be the table that the connection watches. */
  table?: string | null;
}

/** An undealt bet returns. Within a round the seat's hands stand, and it is freed after. */
export interface LeaveSeat {
  type: "leave_seat";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
  /** If given, it must be the table that the connection watches. */
  table?: string | null;
  /** Left out: all of the player's seats. */
  seat?: number | null;
}

/** Takes the sender's entry back, before the start. */
export interface LeaveTournament {
  type: "leave_tournament";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
  /** Its code, in any letter case. */
  tournament: string;
}

export interface Ledger {
  /** Everyone who has sat in the room, those who left included. */
  rows: LedgerRow[];
  /** The same with a total, as a file that is safe to open in a spreadsheet. */
  csv: string;
}

/** Answers `get_ledger`. */
export interface LedgerReply {
  type: "ledger";
  /** Everyone who has sat in the room, those who left included. */
  rows: LedgerRow[];
  /** The same with a total, as a file that is safe to open in a spreadsheet. */
  csv: string;
  /** The command's `id`. Null on a message that comes unasked, or where no id could be read. */
  reply_to: string | null;
}

/** One person's chips in a room: `stack + on_felt == handed_out + net`. */
export interface LedgerRow {
  player: Player;
  bot: boolean;
  seated: boolean;
  /** The starting stack, grants and rebuys. */
  handed_out: number;
  granted: number;
  rebuys: number;
  rebought: number;
  stack: number;
  on_felt: number;
  net: number;
  rounds: number;
}

/** Reads one page of the lobby. Reply: `tables`. */
export interface ListTables {
  type: "list_tables";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
  cursor?: string | null;
  /** Send the page again whenever it changes, until the next `list_tables` or `join`. */
  watch?: boolean;
}

/** Admits only those who are in the room now, or everyone again. */
export interface LockTable {
  type: "lock_table";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
  /** If given, it must be the table that the connection watches. */
  table?: string | null;
  locked?: boolean;
}

/** Keeps someone out of the chat, or lets them back in. */
export interface MutePlayer {
  type: "mute_player";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
  /** If given, it must be the table that the connection watches. */
  table?: string | null;
  /** The player's id. */
  player: string;
  muted?: boolean;
}

/** Answers `get_my_data`. */
export interface MyData {
  type: "my_data";
  /** The command's `id`. Null on a message that comes unasked, or where no id could be read. */
  reply_to: string | null;
  /** Each has a `kind`. A page may be empty, though more follow. */
  items: (Record<string, unknown>)[];
  /** For the next page; null on the last. */
  cursor: string | null;
}

/** Gives someone the powers of a host who stands in, or takes them back. For the owner. */
export interface NameCoHost {
  type: "name_co_host";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
  /** If given, it must be the table that the connection watches. */
  table?: string | null;
  /** The player's id. */
  player: string;
  co_host?: boolean;
}

/** For whoever created the tournament: makes an entrant a co-organiser, or no longer one. */
export interface NameOrganiser {
  type: "name_organiser";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
  /** Its code, in any letter case. */
  tournament: string;
  /** The entrant's id. */
  player: string;
  organiser?: boolean;
}

/** Starts the season table afresh. The night that is running is the new season's first. */
export interface NewSeason {
  type: "new_season";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
  /** If given, it must be the table that the connection watches. */
  table?: string | null;
}

/** A room's ledger, as it stood when its host ended the night. */
export interface Night {
  season: number;
  /** Within the season, from 1. */
  number: number;
  at: number;
  /** The people with the best net, 20 at most. A bot is ranked, but wins no night. */
  winners: Player[];
  /** How many played a round. */
  players: number;
  /** The best first. In a list of nights, and in an event, only the first ten. */
  rows: NightRow[];
}

/** The ledger is kept as this result, and starts again. A snapshot follows. */
export interface NightEnded {
  type: "night_ended";
  night: Night;
}

export interface NightRow {
  rank: number;
  player: Player;
  bot: boolean;
  net: number;
  rounds: number;
}

/** The last thing that was done to a player, or for them, at a table. */
export interface Notice {
  /** Of the update that did it. A client that saw that update has already told the player. */
  seq: number;
  at: number;
  round: number;
  /**
   * `timed_out`, `sat_out` (two missed clocks), `sat_out_by_host`, `no_chips`, `bet_returned`,
   * `seated` (from the queue), `lost_place` (in the queue), `idle` (the seat was freed),
   * `removed`, `gave_way` (to the queue), `made_room` (an extra seat), `out` (of a
   * tournament), `granted` or `taken_back`.
   */
  reason: string;
}

/** Answers `get_odds`. */
export interface OddsReply {
  type: "odds";
  /** Of the first bet, off the top of the shoe, under best play and without insurance. */
  house_edge_percent: number;
  chart: ChartRow[];
  /** For each hand against an ace, and with early surrender against a ten too. */
  offers: OfferOdds[];
  /** The house edge of each side bet of the rules, in percent, off the top of the shoe. */
  side_bets: Partial<Record<SideBet, number>>;
  /** Of those side bets, the best result first. Only the best pays. */
  pay_tables: Partial<Record<SideBet, PayLine[]>>;
  /** The command's `id`. Null on a message that comes unasked, or where no id could be read. */
  reply_to: string | null;
  rules: Rules;
}

/**
 * What one seat may take before the peek. Both amounts 0: no insurance. The amounts stay as
 * they opened. All of one player's insurance must fit in the stack as it stood then, so
 * insuring one seat may leave too little for the next.
 */
export interface Offer {
  seat: number;
  insurance_min: number;
  insurance_max: number;
  even_money: boolean;
  surrender: boolean;
}

/** The seat's offer is closed. */
export interface OfferAnswered {
  type: "offer_answered";
  seat: number;
  insurance: number;
  even_money: boolean;
  surrender: boolean;
  /** The server answered for the seat. */
  auto: boolean;
  stack: number;
}

/** What insurance, even money and early surrender are weighed against, before the peek. */
export interface OfferOdds {
  /** 1 for an ace, or 10. */
  upcard: number;
  /** The two cards' values, the lower first. An ace is 1. */
  hand: number[];
  /** The expected net of declining and then playing best, as a multiple of the bet. */
  play_on: number;
  /** The expected net of insurance, as a multiple of its stake. 0 against a ten. */
  insurance: number;
}

/** Insurance, even money or early surrender is on offer. The phase is `offers`. */
export interface OffersOpened {
  type: "offers_opened";
  round: number;
  deadline: number | null;
  offers: Offer[];
}

/** The change is in the store. */
export interface Ok {
  type: "ok";
  /** The command's `id`. Null on a message that comes unasked, or where no id could be read. */
  reply_to: string | null;
}

export interface OpenTurn {
  turn: number;
  seat: number;
  hand: number;
  actions: Action[];
  deadline: number | null;
}

/** Answers `get_night`. */
export interface PastNight {
  type: "past_night";
  /** The command's `id`. Null on a message that comes unasked, or where no id could be read. */
  reply_to: string | null;
  night: Night;
  csv: string;
}

/** Answers `get_round`. */
export interface PastRound {
  type: "past_round";
  /** The command's `id`. Null on a message that comes unasked, or where no id could be read. */
  reply_to: string | null;
  record: RoundRecord;
  /**
   * From `round_started` to `round_ended`, worked out from the record. It has no clocks, so
   * there is no `offers_opened` or `turn_started`, and `auto` is always false.
   */
  events: Event[];
}

/** Stops the clocks and the cards, for an hour at most. Bets may still be placed. */
export interface Pause {
  type: "pause";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
  /** If given, it must be the table that the connection watches. */
  table?: string | null;
}

/** For an organiser: pauses every table, for an hour at most, or lets them go on. */
export interface PauseTournament {
  type: "pause_tournament";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
  /** Its code, in any letter case. */
  tournament: string;
  paused?: boolean;
}

export interface PayLine {
  result: SideResult;
  /** To 1. */
  pays: number;
  chance: number;
}

/** Checks the link and the server's clock. Reply: `pong`. */
export interface Ping {
  type: "ping";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
}

/** Sets the wager in the circle, with its side bets; 0 takes them back. */
export interface PlaceBet {
  type: "bet";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
  /** If given, it must be the table that the connection watches. */
  table?: string | null;
  round: number;
  amount: number;
  /** 16 random bytes in hex, for the shuffle. The last that the seat sent counts. */
  entropy?: string | null;
  /** Left out: the player's lowest. */
  seat?: number | null;
  /** Each in whole dollars, from $1 up to `amount`. Those that are left out are taken back. */
  side_bets?: Partial<Record<SideBet, number>> | null;
}

/** Names need not be unique: the id tells people apart. */
export interface Player {
  id: string;
  name: string;
}

/** Answers `ping`. */
export interface Pong {
  type: "pong";
  /** The command's `id`. Null on a message that comes unasked, or where no id could be read. */
  reply_to: string | null;
  now: number;
  /** Of the table that the connection watches. */
  seq: number | null;
}

/** Answers `get_profile`. */
export interface Profile {
  type: "profile";
  /** The command's `id`. Null on a message that comes unasked, or where no id could be read. */
  reply_to: string | null;
  player: Player;
  /** Chips for the house tables. 0 while a seat holds them. */
  bankroll: number;
  /** The house table whose seat holds the bankroll. */
  seated_at: string | null;
  /** That seat's stack, with a bet that is not dealt yet. */
  seated_stack: number | null;
  site: SiteView | null;
  has_recovery_key: boolean;
}

/** The name, the bankroll or the rooms may have changed on another device. Read them again. */
export interface ProfileChanged {
  type: "profile_changed";
}

/** The whole queue for a seat. */
export interface QueueChanged {
  type: "queue_changed";
  queue: Player[];
}

/** With nothing on the felt, a stack under the minimum bet goes up to the starting stack. */
export interface Rebuy {
  type: "rebuy";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
  /** If given, it must be the table that the connection watches. */
  table?: string | null;
}

/** Answers `create_recovery_key`. The server keeps only its hash, so it is shown this once. */
export interface RecoveryKey {
  type: "recovery_key";
  /** The command's `id`. Null on a message that comes unasked, or where no id could be read. */
  reply_to: string | null;
  key: string;
}

/** For an organiser: takes someone out of the standings and off their table, for good. */
export interface RemoveEntrant {
  type: "remove_entrant";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
  /** Its code, in any letter case. */
  tournament: string;
  /** The entrant's id. */
  player: string;
}

/** Sends a person or a bot away. A hand in play stands and is settled. They may return. */
export interface RemovePlayer {
  type: "remove_player";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
  /** If given, it must be the table that the connection watches. */
  table?: string | null;
  /** The player's id. */
  player: string;
}

/** For an organiser: changes the name that the standings and the tables show. */
export interface RenameEntrant {
  type: "rename_entrant";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
  /** Its code, in any letter case. */
  tournament: string;
  /** The entrant's id. */
  player: string;
  name: string;
}

/**
 * For an organiser, once it is over: opens the same again, with the same people entered.
 * There is only one, which the first names as its `next`. Reply: `tournament_created`.
 */
export interface RepeatTournament {
  type: "repeat_tournament";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
  /** Its code, in any letter case. */
  tournament: string;
}

/** Tells the site's operator about someone here, with the chat around `line`. Reply: `ok`. */
export interface ReportPlayer {
  type: "report_player";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
  /** If given, it must be the table that the connection watches. */
  table?: string | null;
  player: string;
  line?: string | null;
  note?: string | null;
  /** For one of its entrants. The connection then need not watch a table. */
  tournament?: string | null;
}

/** Ends a pause. The decision that waits gets a full clock. */
export interface Resume {
  type: "resume";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
  /** If given, it must be the table that the connection watches. */
  table?: string | null;
}

/** Answers `get_rooms`. */
export interface Rooms {
  type: "rooms";
  /** The command's `id`. Null on a message that comes unasked, or where no id could be read. */
  reply_to: string | null;
  /** The latest visit first. Rooms that have expired or have banned the player are left out. */
  rooms: VisitedRoom[];
  /** The last 20 that the player created or entered, the latest first. */
  tournaments: VisitedTournament[];
}

/** Who gives way to the queue next. */
export interface Rotation {
  player: string;
  /** How many more rounds end before they do. */
  rounds: number;
}

/** The table's whole `rotation`. */
export interface RotationChanged {
  type: "rotation_changed";
  rotation: Rotation | null;
}

/** Every wager is settled. The phase is `settled`. */
export interface RoundEnded {
  type: "round_ended";
  round: number;
  results: SeatResult[];
}

/** One round. `rules`, `cards` and `seats` are enough to play it; stored ones add more. */
export interface RoundRecord {
  format?: number;
  table?: string | null;
  round?: number | null;
  /** When the round ended. */
  at?: number | null;
  rules: RuleChoice;
  /** In the order that they left the shoe. */
  cards: string[];
  /** The betting seats, in order. */
  seats: SeatRecord[];
  dealer?: string[] | null;
  shoe?: ShoeRecord | null;
  /**
   * Where players decide at once: for each decision in a turn, the position in `seats` of the
   * seat that made it.
   */
  order?: number[] | null;
}

/** Each betting seat gets an empty hand. The phase is `playing`. */
export interface RoundStarted {
  type: "round_started";
  round: number;
  bets: Bet[];
  /** The shoe's, in hex. */
  entropy: string;
}

/** A preset and changes to it. */
export interface RuleChoice {
  /** Left out: `online`, or in `change_table` the table's own rules. */
  preset?: Preset | null;
  decks?: number | null;
  penetration?: number | null;
  dealer_hits_soft_17?: boolean | null;
  blackjack_pays?: "3:2" | "6:5" | "1:1" | "2:1" | null;
  peek?: boolean | null;
  double_on?: "any" | "9-11" | "10-11" | null;
  double_after_split?: boolean | null;
  max_hands?: number | null;
  split_tens?: "any" | "same_rank" | "never" | null;
  resplit_aces?: boolean | null;
  hit_split_aces?: boolean | null;
  surrender?: "none" | "late" | "early" | null;
  insurance?: "none" | "half" | "up_to_half" | null;
  min_bet?: number | null;
  max_bet?: number | null;
  side_bets?: SideBet[] | null;
  seats_per_player?: number | null;
  bet_behind?: boolean | null;
  turns?: "in_order" | "at_once" | null;
}

/** The rules in force, every option spelled out. */
export interface Rules {
  /** The preset that these rules started from. */
  preset: Preset;
  decks: number;
  /** The share of the shoe dealt before a shuffle; 0 shuffles after every round. */
  penetration: number;
  dealer_hits_soft_17: boolean;
  blackjack_pays: "3:2" | "6:5" | "1:1" | "2:1";
  /** The dealer checks for blackjack under an ace or a ten. */
  peek: boolean;
  /** By the hand's best total. */
  double_on: "any" | "9-11" | "10-11";
  double_after_split: boolean;
  /** For one seat; 1 means no splitting. */
  max_hands: number;
  split_tens: "any" | "same_rank" | "never";
  resplit_aces: boolean;
  hit_split_aces: boolean;
  surrender: "none" | "late" | "early";
  insurance: "none" | "half" | "up_to_half";
  min_bet: number;
  max_bet: number;
  side_bets: SideBet[];
  /** A player's seats share one stack. */
  seats_per_player: number;
  /** People without a seat may bet on a seat's hands. */
  bet_behind: boolean;
  /** With `at_once`, every player has an open decision at the same time. */
  turns: "in_order" | "at_once";
}

/** Sends a line of chat. Reply: `ok`. */
export interface Say {
  type: "say";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
  /** If given, it must be the table that the connection watches. */
  table?: string | null;
  text: string;
}

/** Answers `get_season`. */
export interface Season {
  type: "season";
  /** The command's `id`. Null on a message that comes unasked, or where no id could be read. */
  reply_to: string | null;
  season: number;
  /** The number of the season that is running. */
  latest: number;
  /** The latest first. */
  nights: Night[];
  /** The best 1,000 people, without bots. */
  rows: SeasonRow[];
  /** Those rows, as a file that is safe to open in a spreadsheet. */
  csv: string;
}

export interface SeasonRow {
  /** By `net`. */
  rank: number;
  player: Player;
  net: number;
  nights: number;
  wins: number;
  rounds: number;
}

export interface SeatBackers {
  seat: number;
  count: number;
  /** Of their first bets. */
  total: number;
}

/** The seat no longer sits out, and is not leaving. A snapshot follows. */
export interface SeatCameBack {
  type: "seat_came_back";
  seat: number;
}

/** The seat's hands stand, and it is freed when the round ends. */
export interface SeatLeaving {
  type: "seat_leaving";
  seat: number;
}

/** The seat is free. */
export interface SeatLeft {
  type: "seat_left";
  seat: number;
  /**
   * `left`, `idle`, `removed`, `made_room` (a bot or an extra seat, for a person), `gave_way`
   * (to the queue, in turn), `out` (of a tournament) or `closed`.
   */
  reason: string;
}

/** The seat may bet again, because its player's only bet went with another of their seats. */
export interface SeatNotReady {
  type: "seat_not_ready";
  seat: number;
}

/** The seat's bet is final. */
export interface SeatReady {
  type: "seat_ready";
  seat: number;
  deadline: number | null;
}

export interface SeatRecord {
  bet: number;
  /** Before all of the player's bets. Left out: plenty. */
  stack?: number | null;
  insurance?: number;
  even_money?: boolean;
  /**
   * The seat's decisions across all its hands. In format 1, an early surrender is
   * `["surrender"]`.
   */
  actions?: Action[];
  seat?: number | null;
  /** In format 2, seats with the same one share a stack. */
  player?: string | null;
  name?: string | null;
  bot?: boolean;
  hands?: HandRecord[] | null;
  /** Insurance and side bets included. */
  net?: number | null;
  side_bets?: Partial<Record<SideBet, number>>;
  /** Taken as an offer, before the peek. */
  surrender?: boolean;
  behind?: BackerRecord[];
}

/** The seat's player has a new name. A snapshot follows. */
export interface SeatRenamed {
  type: "seat_renamed";
  seat: number;
  player: Player;
}

export interface SeatResult {
  seat: number;
  /** Insurance and side bets included. */
  net: number;
  stack: number;
}

/** Rounds start without the seat. Its next `bet_placed` brings it back. */
export interface SeatSatOut {
  type: "seat_sat_out";
  seat: number;
  /** `chosen`, `missed_clocks`, `no_chips` or `host`. */
  reason: string;
}

/** Someone sat down. */
export interface SeatTaken {
  type: "seat_taken";
  seat: number;
  player: Player;
  stack: number;
  bot: boolean;
}

export interface SeatView {
  player: Player;
  /** The player's chips, less what they have on the felt. All of their seats show the same. */
  stack: number;
  /** This round's first wager. It stays until betting opens again. */
  bet: number;
  ready: boolean;
  sitting_out: boolean;
  /** Insurance on the felt: 0 again once it is settled. */
  insurance: number;
  hands: HandView[];
  /** What insurance won or lost this round, once it is settled. */
  insurance_net: number | null;
  /** The seat is freed when this round ends. */
  leaving: boolean;
  bot: boolean;
  /** While earlier seats take their turns: what this one will be offered in its first. */
  waiting_actions: Action[];
  /** Like `bet`, they stay until betting opens again. */
  side_bets: Partial<Record<SideBet, number>>;
  /** Of the side bets that are settled, and so have left the felt. */
  side_results: Partial<Record<SideBet, SideBetResult>>;
}

/** Renames the player, on all of their connections. Reply: `ok`. */
export interface SetName {
  type: "set_name";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
  name: string;
}

/** A table's settings. The password is never among them. */
export interface Settings {
  seats: number;
  /** It shows in the lobby. */
  listed: boolean;
  /** Joining takes a password. */
  protected: boolean;
  starting_stack: number;
  rebuy: boolean;
  bet_seconds: number;
  /** Also for offers. 0 shows no timer, and times out after 10 minutes. */
  turn_seconds: number;
  /** Between rounds. With 0, betting opens in the update that ends the round. */
  pause_seconds: number;
  /** Players may ask for advice on their turn. */
  coach: boolean;
  /**
   * What a seated guest may do while the host is away. `full`: all but closing the room and
   * changing this. `limited`: also no giving or taking of chips or rows, no ending of a night
   * or a season, and no change to the password, the starting stack or rebuys. `none`: nobody
   * stands in. A co-host has the same powers, and with `none` the limited ones.
   */
  stand_in: string;
  /**
   * While people queue, the longest-seated player gives way after every so many rounds, and
   * joins the queue. 0: never.
   */
  rotate_rounds: number;
}

/** Settings to change. What is left out keeps its default, or its value at the table. */
export interface SettingsChoice {
  seats?: number | null;
  listed?: boolean | null;
  /** An empty one removes the password. */
  password?: string | null;
  starting_stack?: number | null;
  rebuy?: boolean | null;
  bet_seconds?: number | null;
  turn_seconds?: number | null;
  pause_seconds?: number | null;
  coach?: boolean | null;
  stand_in?: "full" | "limited" | "none" | null;
  rotate_rounds?: number | null;
}

export interface ShoeRecord {
  commitment: string;
  entropy: string;
  /** The number of the round's first card in the shoe, from 0. */
  offset: number;
  /** Null while the shoe is in use. */
  seed?: string | null;
}

/** The shoe deals no more, so its seed is public. */
export interface ShoeRetired {
  type: "shoe_retired";
  commitment: string;
  seed: string;
}

/**
 * Retires the shoe, so that its rounds can be verified: after the round in play, or at once.
 * At once, bets in the circles return and betting opens again.
 */
export interface Shuffle {
  type: "shuffle";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
  /** If given, it must be the table that the connection watches. */
  table?: string | null;
}

export interface SideBetResult {
  /** Null for a loss. */
  result: SideResult | null;
  net: number;
}

/** Right after the deal, a side bet was paid or collected, and has left the felt. */
export interface SideBetSettled {
  type: "side_bet_settled";
  seat: number;
  kind: SideBet;
  wager: number;
  /** Null for a loss. */
  result: SideResult | null;
  net: number;
  stack: number;
}

/** Ends another device's token, and closes its connections on every node. Reply: `ok`. */
export interface SignOut {
  type: "sign_out";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
  device: string;
}

/**
 * Takes a seat, or where the rules allow it one more. For a person's first seat, a bot or
 * another player's extra seat gives way if it is not in a hand. Someone whose bet behind has
 * been dealt joins the queue, and sits when the round ends.
 */
export interface Sit {
  type: "sit";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
  /** If given, it must be the table that the connection watches. */
  table?: string | null;
  seat?: number | null;
}

/** Keeps the player's seats, and lets rounds start without them. An undealt bet returns. */
export interface SitOut {
  type: "sit_out";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
  /** If given, it must be the table that the connection watches. */
  table?: string | null;
}

/** Lets rounds start without that player, until they bet or come back. */
export interface SitPlayerOut {
  type: "sit_player_out";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
  /** If given, it must be the table that the connection watches. */
  table?: string | null;
  /** The player's id. */
  player: string;
}

/** As it is for one player. */
export interface SiteView {
  /** Null where the operator has given none. */
  name: string | null;
  contact_url: string | null;
  terms_url: string | null;
  privacy_url: string | null;
  chat: boolean;
  /** A room or a tournament. */
  may_host: boolean;
  /** May put a room in the lobby. */
  may_list: boolean;
  /** False where `find_table` has no table to offer. */
  house_tables: boolean;
}

/** Makes each guest wait between their lines of chat. 0 ends that. */
export interface SlowChat {
  type: "slow_chat";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
  /** If given, it must be the table that the connection watches. */
  table?: string | null;
  seconds: number;
}

/** The whole public table. It replaces what the client knew; the next update is `seq` + 1. */
export interface Snapshot {
  type: "snapshot";
  /** The command's `id`. Null on a message that comes unasked, or where no id could be read. */
  reply_to: string | null;
  table: TableView;
  /**
   * `join`; `changed`, right after an update that a client may not know how to apply; or
   * `resync`, when a node cannot continue the sequence.
   */
  reason: string;
  /** Recent lines, oldest first. Empty with `changed`, where the client has missed none. */
  chat: ChatLine[];
  audience: AudienceView;
  /** With `join` only: for this player, and from the last seven days. */
  notice: Notice | null;
  /** Where the rules have `bet_behind`. */
  backers: BackersView | null;
  /**
   * With `join` only, where the rules have `bet_behind` and this player has no seat. After any
   * other snapshot it comes as a message of its own.
   */
  backing: BackingView | null;
}

export interface Standing {
  /** From 1. Equals share a rank, and the next one is then skipped. */
  rank: number;
  player: Player;
  /** After their last finished round. A finalist's is the final's, as are their `rounds`. */
  stack: number;
  rounds: number;
  bot: boolean;
  /** Their stack is under the minimum bet. */
  out: boolean;
  /** During the qualifying: they would be, if it ended now. */
  finalist: boolean;
  /** The last at which they were seated. */
  table: string | null;
}

/** For an organiser: draws the entrants onto tables, where betting opens at once. */
export interface StartTournament {
  type: "start_tournament";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
  /** Its code, in any letter case. */
  tournament: string;
}

/** The server lost its store, or has it again. Meanwhile commands get `unavailable`. */
export interface StoreStatus {
  type: "store_status";
  available: boolean;
}

/** The name, rules or settings changed; `seats` takes the new length. A snapshot follows. */
export interface TableChanged {
  type: "table_changed";
  name: string;
  rules: Rules;
  settings: Settings;
}

/** Answers `create_table`. */
export interface TableCreated {
  type: "table_created";
  /** The command's `id`. Null on a message that comes unasked, or where no id could be read. */
  reply_to: string | null;
  table: string;
}

/** Answers `find_table`. */
export interface TableFound {
  type: "table_found";
  /** The command's `id`. Null on a message that comes unasked, or where no id could be read. */
  reply_to: string | null;
  table: string;
}

/** A row of the lobby. */
export interface TableSummary {
  id: string;
  name: string;
  house: boolean;
  seats: number;
  /** Bots included. */
  seated: number;
  /** Each gives up its seat to a person. */
  bots: number;
  queued: number;
  protected: boolean;
  locked: boolean;
  rules: Rules;
  audience: number;
  /** Null until the server has worked it out. */
  house_edge_percent: number | null;
  /** Second and third seats of players, counted in `seated`. Each gives way to a person. */
  extra_seats: number;
  /** Of a house table: `online`, `casino`, `party`, or a kind of the site's own. */
  kind: string | null;
}

export interface TableView {
  /** Also the room's code. */
  id: string;
  name: string;
  /** A house table plays from the bankroll; a hosted room deals its own chips. */
  house: boolean;
  host: string | null;
  seq: number;
  rules: Rules;
  settings: Settings;
  round: number;
  /** The SHA-256 of the seed of this round's shoe, in hex. */
  commitment: string;
  phase: Phase;
  /** Null while players decide at once: each of `turns` has its own. */
  deadline: number | null;
  paused: boolean;
  dealer: DealerView;
  seats: (SeatView | null)[];
  /** Those not answered yet. */
  offers: Offer[];
  /** Always null where players decide at once. */
  turn: TurnView | null;
  /** Who waits for a seat, first in line first. */
  queue: Player[];
  hosting: Hosting;
  /** Every open decision, the lowest seat first. */
  turns: OpenTurn[];
  /** In the shoe, and never below 0. Null from `shoe_retired` until betting opens. */
  cards_left: number | null;
  /** Null unless `settings.rotate_rounds` is set and people wait for a seat. */
  rotation: Rotation | null;
  /** At such a table `sitting_out` marks an absent player, who bets the minimum unasked. */
  tournament: TournamentTable | null;
}

/** One page of the lobby, house tables first. */
export interface Tables {
  type: "tables";
  /** The command's `id`. Null on a message that comes unasked, or where no id could be read. */
  reply_to: string | null;
  tables: TableSummary[];
  /** For the next page; null on the last. */
  cursor: string | null;
}

/** Undoes grants, as far as the player's stack covers it. They need not be seated. */
export interface TakeBackChips {
  type: "take_back_chips";
  /** Never used again for another command. The reply carries it as `reply_to`. */
  id: string;
  /** If given, it must be the table that the connection watches. */
  table?: string | null;
  /** The player's id. */
  player: string;
  amount: number;
}

/** Answers `get_tournament`, and comes unasked to those who watch. */
export interface Tournament {
  type: "tournament";
  /** The command's `id`. Null on a message that comes unasked, or where no id could be read. */
  reply_to: string | null;
  id: string;
  name: string;
  stage: Stage;
  rules: Rules;
  settings: Settings;
  rounds: number;
  final_rounds: number;
  minutes: number | null;
  /** With `minutes`, during the qualifying. A pause puts it off when it is over. */
  ends_at: number | null;
  paused_at: number | null;
  /** An organiser has ended this stage early, and its last rounds are in play. */
  ending: boolean;
  /** Whoever created it comes first. */
  organisers: Player[];
  entrants: number;
  /** The last twelve to enter, the latest first. */
  arrivals: Player[];
  /** It is neither too late nor full. */
  may_enter: boolean;
  /** Every table used so far, in the order that they opened. */
  tables: string[];
  tables_playing: number;
  final_table: string | null;
  /** During the qualifying: the stack of the last one who would be in the final. */
  final_line: number | null;
  /** The code of the tournament that repeats this one. */
  next: string | null;
  /** The best first. Equals, and so everyone before the start, are in the order of entry. */
  standings: Standing[];
  /** For the next page; null on the last. */
  cursor: string | null;
  /** Null unless the player has entered. */
  me: Standing | null;
  /** Where the player is seated now. Null once they are out, or that table is over. */
  my_table: string | null;
}

/** The table's whole `tournament`. */
export interface TournamentChanged {
  type: "tournament_changed";
  tournament: TournamentTable;
}

/** Answers `create_tournament` and `repeat_tournament`. */
export interface TournamentCreated {
  type: "tournament_created";
  /** The command's `id`. Null on a message that comes unasked, or where no id could be read. */
  reply_to: string | null;
  /** A code like a room's, and never the same as one. Its link is `/t/CODE` too. */
  tournament: string;
}

/** Answers `get_tournament_results`. */
export interface TournamentResults {
  type: "tournament_results";
  /** The command's `id`. Null on a message that comes unasked, or where no id could be read. */
  reply_to: string | null;
  /** Of the first seven in the standings, worked out from the tables' records. */
  leaders: ChipHistory[];
  /** All of the standings, as a file that is safe to open in a spreadsheet. */
  csv: string;
}

/** A table's part in a tournament. Its `round` runs from 1 to `rounds`. */
export interface TournamentTable {
  /** The tournament's code. */
  id: string;
  name: string;
  stage: "qualifying" | "final";
  rounds: number;
  /** In the final: the seat that bets, is dealt to and plays first in this round. */
  button: number | null;
  /** In the final, during betting: the one seat that may bet now. */
  bettor: number | null;
  /** The table deals no more. It stays as it was, and its history can be read. */
  over: boolean;
}

/** Answers `create_transfer_code`. The link is `/#transfer=CODE`. */
export interface TransferCode {
  type: "transfer_code";
  /** The command's `id`. Null on a message that comes unasked, or where no id could be read. */
  reply_to: string | null;
  code: string;
  link: string;
  /** The link as a QR code: one string a row, `1` for a dark module, without the quiet zone. */
  qr: string[];
  expires_at: number;
}

/**
 * One for every decision, so one after each hit too. The phase is `playing`. It joins the
 * table's `turns`. Unless players decide at once, it is also the table's `turn`, and its
 * deadline the table's.
 */
export interface TurnStarted {
  type: "turn_started";
  turn: number;
  seat: number;
  hand: number;
  actions: Action[];
  deadline: number | null;
  /**
   * In a round's first turn, the `waiting_actions` of each later seat. A seat's own
   * `turn_started` empties them.
   */
  waiting: WaitingHand[];
}

export interface TurnView {
  turn: number;
  seat: number;
  hand: number;
  actions: Action[];
}

/** Where players decide at once: their clocks stopped, or started again. A snapshot follows. */
export interface TurnsRestarted {
  type: "turns_restarted";
  turns: OpenTurn[];
}

/** One commit. Everyone gets the same bytes, and the sender gets them before its `ok`. */
export interface Update {
  type: "update";
  table: string;
  seq: number;
  at: number;
  events: Event[];
}

export interface VisitedRoom {
  id: string;
  name: string;
  visited_at: number;
  /** The player is the room's own host. */
  own: boolean;
  seated: boolean;
  closed: boolean;
}

export interface VisitedTournament {
  id: string;
  name: string;
  stage: Stage;
  /** The player is one of its organisers. */
  own: boolean;
  entered: boolean;
}

export interface WaitingHand {
  seat: number;
  actions: Action[];
}

/** Answers `hello`. */
export interface Welcome {
  type: "welcome";
  /** The command's `id`. Null on a message that comes unasked, or where no id could be read. */
  reply_to: string | null;
  player: Player;
  /** Chips for the house tables. 0 while a seat holds them. */
  bankroll: number;
  /** The house table whose seat holds the bankroll. */
  seated_at: string | null;
  /** That seat's stack, with a bet that is not dealt yet. */
  seated_stack: number | null;
  site: SiteView | null;
  has_recovery_key: boolean;
  /** Keep it, and send it in the next `hello`: it alone identifies the player. */
  token: string;
  now: number;
  /** All that this server has. */
  features: string[];
  /** The server's release, such as `0.2.0`. */
  version: string | null;
  announcement: AnnouncementView | null;
  /**
   * Several nodes serve the site. It then costs them less if a client connects to
   * `/ws?table=CODE` for the table that it plays at.
   */
  routed: boolean;
}
