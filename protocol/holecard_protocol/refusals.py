"""Every sentence that a server refuses a command with. A member's name is the error's `reason`."""

from enum import Enum
from string import Formatter
from typing import Any

from holecard_protocol.errors import ErrorCode as Code
from holecard_protocol.errors import Refusal
from holecard_protocol.units import dollars


class _Sentences(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        return dollars(value) if format_spec == "$" else format(value, format_spec)


class Reason(Enum):
    """`raise Reason.BET_RANGE(least=100, most=5000)`. `{name:$}` is an amount in cents."""

    def __call__(self, **params: int | str) -> Refusal:
        code, sentence = self.value
        return Refusal(code, _Sentences().format(sentence, **params), self.name.lower(), params)

    # The connection and the server
    NOT_TEXT = Code.BAD_MESSAGE, "Send JSON in text frames."
    HELLO_FIRST = Code.HELLO_FIRST, "Send hello first."
    NOT_JOINED = Code.NOT_JOINED, "Join the table first."
    STORE_AWAY = (
        Code.UNAVAILABLE,
        "The store did not answer. Send the command again with the same id.",
    )
    SHUTTING_DOWN = Code.UNAVAILABLE, "The server is shutting down. Try again."
    UNREADABLE_DATA = Code.INTERNAL_ERROR, "{fault}. Tell whoever runs this server."
    SERVER_FAILED = Code.INTERNAL_ERROR, "The server failed at this. Nothing was changed."
    ODDS_FAILED = Code.INTERNAL_ERROR, "The server could not work out the odds. Try again."
    ODDS_BUSY = (
        Code.RATE_LIMITED,
        "The server is busy working out odds. Try again in a few seconds.",
    )
    TOO_MANY_QUESTIONS = Code.RATE_LIMITED, "Wait for the answers that are being worked out."
    TOO_MANY_COMMANDS = Code.RATE_LIMITED, "Too many commands. Wait a moment."
    TOO_MANY_LOOKUPS = Code.RATE_LIMITED, "Too many requests. Wait a moment."
    TOO_MUCH_CHAT = Code.RATE_LIMITED, "You are typing too fast. Wait a moment."
    TOO_MANY_GUESTS = (
        Code.RATE_LIMITED,
        "Too many new guests have come from your network. Try again in a minute.",
    )
    TOO_MANY_ROOMS = (
        Code.RATE_LIMITED,
        "Too many rooms were opened from your network. Try again in a minute.",
    )
    TOO_MANY_GUESSES = (
        Code.RATE_LIMITED,
        "Too many wrong codes or passwords came from your network. Try again in a minute.",
    )

    # The player
    UNKNOWN_TOKEN = (
        Code.UNKNOWN_TOKEN,
        "This token is unknown or has expired. Say hello without it to be a new guest.",
    )
    UNKNOWN_TRANSFER_CODE = (
        Code.UNKNOWN_TOKEN,
        "This code is wrong, used or over ten minutes old. Get a new one on the other device.",
    )
    TOO_MANY_DEVICES = (
        Code.FORBIDDEN,
        "This player is on {most} devices, which is the most. Use one of those.",
    )

    UNKNOWN_RECOVERY_KEY = (
        Code.UNKNOWN_TOKEN,
        "This recovery key is wrong, or a newer one has replaced it.",
    )
    DOWNLOAD_BROKEN_OFF = Code.STALE, "The download was interrupted. Start it again."
    THIS_DEVICE = Code.FORBIDDEN, "That is this device. Sign it out from another one."
    BANNED_FROM_SITE = Code.BANNED, "You are banned from this site."
    ADDRESS_BANNED = Code.BANNED, "This site takes no new guests from your network for now."
    MUTED_ON_SITE = Code.MUTED, "You are muted on this site."

    # The site
    CHAT_OFF = Code.FORBIDDEN, "This site has no chat."
    REFUSED_WORD = Code.FORBIDDEN, "This site does not allow “{word}”. Choose other words."
    MAY_NOT_HOST = Code.FORBIDDEN, "Hosting needs the approval of whoever runs this site."
    MAY_NOT_LIST = Code.FORBIDDEN, "Listing a room needs the approval of whoever runs this site."
    KEPT_UNLISTED = Code.FORBIDDEN, "Whoever runs this site has taken this room out of the lobby."
    TOO_MANY_REPORTS = Code.RATE_LIMITED, "Too many reports came from your network. Try later."
    SLOW_CHAT = Code.RATE_LIMITED, "The host has slowed the chat to a line every {seconds} seconds."
    NO_SUCH_LINE = Code.STALE, "That line is no longer in the chat."
    CO_HOST_IS_A_PERSON = Code.NO_SUCH_PLAYER, "Choose a person who is in the room."
    TOO_MANY_CO_HOSTS = Code.FORBIDDEN, "A room has {most} co-hosts at most."
    FELLOW_HOST = Code.FORBIDDEN, "Only the room's own host can do that to another host."

    # Getting in
    NO_SUCH_TABLE = (
        Code.NO_SUCH_TABLE,
        "There is no table with that code. Check it, or ask the host: the room may have ended.",
    )
    TABLE_CLOSED = Code.NO_SUCH_TABLE, "This table was closed. Find another in the lobby."
    NO_HOUSE_TABLE = Code.NO_SUCH_TABLE, "No house table is open. Host a room instead."
    NEEDS_FEATURES = (
        Code.UNSUPPORTED_TABLE,
        "This needs features that your program did not name in hello: {features}.",
    )
    NEEDS_PASSWORD = Code.WRONG_PASSWORD, "This room has a password. Ask the host for it."
    WRONG_PASSWORD = Code.WRONG_PASSWORD, "That is not this room's password."
    LOCKED = Code.LOCKED, "This room is locked. Ask the host to unlock it."
    BANNED = Code.BANNED, "The host has banned you from this room."
    MUTED = Code.MUTED, "The host has muted you in this room."
    SCREEN_CANNOT_CHAT = Code.FORBIDDEN, "A shared screen does not chat. Join as a person."

    # Seats
    NOT_SEATED = Code.NOT_SEATED, "Take a seat first."
    ALREADY_SEATED = Code.ALREADY_SEATED, "You already have a seat at this table."
    MOST_SEATS = Code.ALREADY_SEATED, "A player takes {most} seats at most at this table."
    NO_SEAT_TO_SPARE = Code.TABLE_FULL, "No seat is free for another of your hands."
    NOT_YOUR_SEAT = Code.NOT_SEATED, "Seat {seat} is not yours."
    SEATED_ELSEWHERE = (
        Code.ALREADY_SEATED,
        "Your bankroll is on a seat at another house table. Leave that seat first.",
    )
    NO_SUCH_SEAT = Code.BAD_MESSAGE, "seat: this table has 0 to {last}."
    SEAT_TAKEN = Code.SEAT_TAKEN, "That seat is taken. Choose another, or queue."
    TABLE_FULL = Code.TABLE_FULL, "The table is full. Join the queue: you get the next seat."
    TABLE_FULL_WITH_BOTS = (
        Code.TABLE_FULL,
        "The table is full. Join the queue: a bot gives up its seat after this round.",
    )
    TABLE_FULL_WITH_EXTRA_SEATS = (
        Code.TABLE_FULL,
        "The table is full. Join the queue: a player gives up an extra seat after this round.",
    )
    QUEUE_FULL = Code.TABLE_FULL, "{most} people are waiting. Try another table."
    LEDGER_FULL = (
        Code.TABLE_FULL,
        "{most:,} people have had chips here, and the ledger is full until the night ends.",
    )

    # Betting
    PAUSED = Code.PAUSED, "The host has paused the game. Wait for it to resume."
    BETTING_CLOSED = Code.STALE, "Betting is closed. Wait for the next round."
    OTHER_ROUND = Code.STALE, "The table is taking bets for round {round}."
    BET_IS_FINAL = Code.ILLEGAL_ACTION, "Your bet is final. Wait for the deal."
    NO_BET = Code.INVALID_BET, "Place a bet first."
    WHOLE_DOLLARS = Code.INVALID_BET, "Bet whole dollars."
    BET_RANGE = Code.INVALID_BET, "Bet from {least:$} to {most:$} at this table."
    BET_NOT_COVERED = (
        Code.INSUFFICIENT_CHIPS,
        "That bet takes {cost:$}, and the stack holds {stack:$}.",
    )
    NO_SUCH_SIDE_BET = Code.INVALID_BET, "This table does not offer the side bet {kind}."
    SIDE_BET_RANGE = (
        Code.INVALID_BET,
        "A side bet is whole dollars, from $1 up to the main bet of {most:$}.",
    )
    SIDE_BET_ALONE = Code.INVALID_BET, "A side bet needs a main bet."
    NO_BET_BEHIND = Code.INVALID_BET, "This table takes no bets behind."
    BEHIND_WITH_A_SEAT = Code.ALREADY_SEATED, "You have a seat. Bet on your own hand."
    BEHIND_AN_EMPTY_SEAT = Code.INVALID_BET, "That seat is empty. Bet behind a player."
    TOO_MANY_BACKERS = Code.TABLE_FULL, "{most:,} people have bet behind. Try the next round."
    NO_REBUYS = Code.FORBIDDEN, "This room has no rebuys. Ask the host for chips."
    REBUY_WITH_A_BET = Code.ILLEGAL_ACTION, "Rebuy once you have nothing on the felt."
    REBUY_NOT_NEEDED = (
        Code.ILLEGAL_ACTION,
        "A rebuy is for a stack under the minimum bet of {least:$}.",
    )

    # Offers
    ROUND_OVER = Code.STALE, "That round is over. The table is in round {round}."
    NO_OFFER = Code.ILLEGAL_ACTION, "You have no offer."
    OFFER_CLOSED = Code.STALE, "You have no offer left to answer."
    NO_EVEN_MONEY = Code.ILLEGAL_ACTION, "Even money is not on offer to this hand."
    INSURANCE_OR_EVEN_MONEY = Code.ILLEGAL_ACTION, "Take insurance or even money, not both."
    NO_EARLY_SURRENDER = Code.ILLEGAL_ACTION, "Early surrender is not on offer to this hand."
    NO_INSURANCE = Code.ILLEGAL_ACTION, "Insurance is not on offer."
    INSURANCE_EXACTLY = Code.INVALID_BET, "Insurance is exactly {most:$}, half the bet."
    INSURANCE_UP_TO = Code.INVALID_BET, "Insurance is up to {most:$}, half the bet."
    INSURANCE_NOT_COVERED = (
        Code.INSUFFICIENT_CHIPS,
        "That insurance takes {cost:$}, and the stack holds {stack:$}.",
    )

    # Turns
    NO_TURN = Code.ILLEGAL_ACTION, "No hand is to act now. The table is between rounds."
    INSURANCE_FIRST = (
        Code.ILLEGAL_ACTION,
        "The table is waiting for answers to the offer of insurance (answer_offer).",
    )
    SURRENDER_FIRST = (
        Code.ILLEGAL_ACTION,
        "The table is waiting for answers to the offer of early surrender (answer_offer).",
    )
    TURN_OVER = Code.STALE, "That turn is over."
    OTHER_TURN = Code.STALE, "That turn is over. Seat {seat} is to act, in turn {turn}."
    NOT_YOUR_TURN = Code.NOT_YOUR_TURN, "Wait for your turn. Seat {seat} is to act, in turn {turn}."
    SOMEONE_ELSES_TURN = Code.NOT_YOUR_TURN, "Turn {turn} is that of seat {seat}, not one of yours."
    TWO_CARDS_TO_DOUBLE = Code.ILLEGAL_ACTION, "Only a hand of two cards may double."
    TWO_CARDS_TO_SPLIT = Code.ILLEGAL_ACTION, "Only a hand of two cards may split."
    TWO_CARDS_TO_SURRENDER = Code.ILLEGAL_ACTION, "Only a hand of two cards may surrender."
    NO_SURRENDER = Code.ILLEGAL_ACTION, "This table has no surrender."
    NO_SURRENDER_AFTER_SPLIT = Code.ILLEGAL_ACTION, "A split hand may not surrender."
    ONE_CARD_TO_SPLIT_ACES = Code.ILLEGAL_ACTION, "Split aces get one card each."
    NO_DOUBLE_AFTER_SPLIT = Code.ILLEGAL_ACTION, "This table has no doubling after a split."
    DOUBLE_ON_9_TO_11 = Code.ILLEGAL_ACTION, "This table doubles only on totals of 9 to 11."
    DOUBLE_ON_10_TO_11 = Code.ILLEGAL_ACTION, "This table doubles only on totals of 10 to 11."
    NOT_A_PAIR = Code.ILLEGAL_ACTION, "Only two cards of equal value may be split."
    NO_SPLITTING = Code.ILLEGAL_ACTION, "This table has no splitting."
    MOST_HANDS = Code.ILLEGAL_ACTION, "A seat splits to {most} hands at most."
    NO_SPLITTING_TENS = Code.ILLEGAL_ACTION, "This table does not split tens."
    TENS_OF_ONE_RANK = (
        Code.ILLEGAL_ACTION,
        "This table splits tens only if they are of the same rank.",
    )
    NO_RESPLITTING_ACES = Code.ILLEGAL_ACTION, "This table does not split aces again."
    DOUBLE_NOT_COVERED = (
        Code.INSUFFICIENT_CHIPS,
        "A double takes {cost:$}, and the stack holds {stack:$}.",
    )
    SPLIT_NOT_COVERED = (
        Code.INSUFFICIENT_CHIPS,
        "A split takes {cost:$}, and the stack holds {stack:$}.",
    )

    # Hosting
    NO_HOST = Code.FORBIDDEN, "A house table has no host. Open a room to do that."
    NOT_HOST = Code.FORBIDDEN, "Only the host can do that."
    OWNER_CLOSES = Code.FORBIDDEN, "You are standing in: only the room's own host can close it."
    OWNER_ONLY = Code.FORBIDDEN, "You are standing in: only the room's own host can do that."
    OWNERS_ROOM = Code.FORBIDDEN, "You are standing in for them: it is their room."
    ROOM_CLOSING = Code.ILLEGAL_ACTION, "The room closes after this round."
    NOT_YOURSELF = Code.ILLEGAL_ACTION, "Choose someone other than yourself."
    NOT_IN_ROOM = Code.NO_SUCH_PLAYER, "That player is not in this room."
    HAND_OVER_TO_A_PERSON = Code.NO_SUCH_PLAYER, "Hand the room to a person who is in it."
    GRANT_NEEDS_A_SEAT = Code.NO_SUCH_PLAYER, "Chips go to a seat, and that player has none."
    BACKER_IN_PLAY = Code.ILLEGAL_ACTION, "That player has a bet in play. Try after this round."
    NO_PERSON_SEATED = Code.NO_SUCH_PLAYER, "Choose a person who has a seat."
    GRANT_CEILING = Code.ILLEGAL_ACTION, "Grants take a stack up to {most:$}, and no further."
    MORE_THAN_GRANTED = Code.ILLEGAL_ACTION, "That player was given {granted:$} in all."
    NOBODY_READY = Code.ILLEGAL_ACTION, "Nobody has made a bet final yet."
    SHOE_IS_NEW = Code.ILLEGAL_ACTION, "This shoe has dealt no card yet."
    NO_SEAT_FOR_A_BOT = Code.TABLE_FULL, "There is no free seat for a bot."
    TOO_MANY_BOTS = Code.BAD_MESSAGE, "bots: the table has {seats} seats."
    SEATS_IN_USE = (
        Code.SEAT_TAKEN,
        "The table needs {seats} seats for now: the last of them is taken.",
    )
    STACK_UNDER_MINIMUM = (
        Code.BAD_MESSAGE,
        "settings.starting_stack: {stack:$} does not cover the minimum bet of {least:$}.",
    )
    TOO_MANY_BANNED = Code.ILLEGAL_ACTION, "A room bans {most:,} people at most. Lift a ban first."
    TOO_MANY_MUTED = Code.ILLEGAL_ACTION, "A room mutes {most:,} people at most. Unmute one first."
    TOO_MANY_TO_LOCK = (
        Code.ILLEGAL_ACTION,
        "A lock admits {most:,} people at most, and more are here. Set a password instead.",
    )

    NOTHING_PLAYED = Code.ILLEGAL_ACTION, "Nobody has played tonight, so there is no result."
    SEASON_FULL = Code.ILLEGAL_ACTION, "A season has {most} nights at most. Start a new season."
    SEASON_IS_NEW = Code.ILLEGAL_ACTION, "This season has had no night yet."
    NO_SUCH_ROW = Code.NO_SUCH_PLAYER, "No such person is in the ledger or in a past night."
    ROW_TO_A_PERSON = Code.NO_SUCH_PLAYER, "Give the row to another person who is in the room."
    ROW_IN_USE = Code.ILLEGAL_ACTION, "That player is still in the room. Remove them first."
    ROW_IN_PLAY = Code.ILLEGAL_ACTION, "One of the two has a bet in play. Try after this round."
    TOO_MANY_ROWS_GIVEN = Code.ILLEGAL_ACTION, "A room passes on {most} rows at most."

    # Tournaments
    NO_SUCH_TOURNAMENT = (
        Code.NO_SUCH_TABLE,
        "There is no tournament with that code. Check it, or ask the organiser.",
    )
    IS_A_TOURNAMENT = Code.NO_SUCH_TABLE, "That is a tournament's code. Enter it, or watch a table."
    NOT_FOR_TOURNAMENTS = Code.BAD_MESSAGE, "{field}: a tournament cannot have this."
    ALREADY_ENTERED = Code.ALREADY_ENTERED, "You have already entered this tournament."
    NOT_ENTERED = Code.NO_SUCH_PLAYER, "That player has not entered this tournament."
    REMOVED_FROM_TOURNAMENT = Code.BANNED, "An organiser has removed you from this tournament."
    TOURNAMENT_FULL = Code.TABLE_FULL, "A tournament takes {most:,} entrants, and no more fit."
    ENTRY_CLOSED = Code.TOO_LATE, "It is too late to enter this tournament. You can still watch."
    TOURNAMENT_STARTED = Code.TOO_LATE, "This tournament has started."
    TOURNAMENT_OVER = Code.TOO_LATE, "This tournament is over."
    TOURNAMENT_NOT_STARTED = Code.ILLEGAL_ACTION, "This tournament has not started."
    TOURNAMENT_NOT_OVER = Code.ILLEGAL_ACTION, "This tournament is not over yet."
    NO_ENTRANTS = Code.ILLEGAL_ACTION, "Nobody has entered. Share the code, or add bots."
    NOT_ORGANISER = Code.FORBIDDEN, "Only an organiser can do that."
    CREATOR_ONLY = Code.FORBIDDEN, "Only whoever created the tournament can do that."
    ORGANISER_IS_A_PERSON = Code.NO_SUCH_PLAYER, "Choose a person who has entered."
    TOO_MANY_ORGANISERS = Code.ILLEGAL_ACTION, "A tournament has {most} organisers at most."
    TOO_MANY_REMOVED = Code.ILLEGAL_ACTION, "A tournament removes {most:,} people at most."
    NOT_IN_A_TOURNAMENT = (
        Code.FORBIDDEN,
        "This is a tournament's table. Its seats, chips and pace are the tournament's.",
    )
    TABLE_OVER = Code.STALE, "This table has played its last round."
    NOT_YOUR_BET = Code.NOT_YOUR_TURN, "Bets are made in turn. Seat {seat} is to bet."

    # Looking things up
    NO_SUCH_SEASON = Code.NO_SUCH_ROUND, "This room is in season {season}."
    NO_SUCH_NIGHT = Code.NO_SUCH_ROUND, "That night was not played, or is no longer kept."
    NO_LEDGER = Code.FORBIDDEN, "Only a hosted room keeps a ledger."
    ROUND_NOT_PLAYED = Code.NO_SUCH_ROUND, "Round {round} has not been played yet."
    ROUND_NOT_OVER = Code.NO_SUCH_ROUND, "Round {round} is not over yet."
    ROUND_NOT_DEALT = Code.NO_SUCH_ROUND, "Round {round} was never dealt."
    ROUND_NOT_KEPT = (
        Code.NO_SUCH_ROUND,
        "Round {round} was never dealt, or is older than the {kept:,} rounds that a table keeps.",
    )
    COACH_OFF = Code.FORBIDDEN, "The host has turned the coach off in this room."
    COACH_NEEDS_A_SEAT = Code.NOT_SEATED, "The coach advises seated players."
    COACH_ON_YOUR_TURN = Code.NOT_YOUR_TURN, "The coach advises on your own turn."
