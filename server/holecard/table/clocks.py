"""How long each decision gets, and what becomes of a player who lets their clock run out."""

from collections.abc import Sequence

from msgspec.structs import replace

from holecard import wire
from holecard.table.draft import Draft
from holecard.table.state import Clock, TableState
from holecard.table.view import open_turns
from holecard_protocol.settings import Settings
from holecard_protocol.units import Millis, PlayerId, SeatIndex

SECOND: Millis = 1000
MINUTE: Millis = 60 * SECOND
UNTIMED_TURN: Millis = 10 * MINUTE
MISSES_TO_SIT_OUT = 2

_CARD_FLIGHT: Millis = 280
_BETWEEN_CARDS: Millis = 120
_DEALER_DRAW: Millis = 650
_CHIPS_TRAVEL: Millis = 600


def full_clock(draft: Draft) -> Clock:
    """For the present phase, from when clients will have shown the new cards."""
    length, hidden = _length(draft.state)
    return Clock(draft.now + _time_to_show(draft.events) + length, draft.now, hidden)


def start_clock(draft: Draft) -> None:
    draft.state = replace(draft.state, phase_clock=full_clock(draft))


def restart_clocks(draft: Draft) -> None:
    """Every clock that runs starts again in full."""
    if draft.state.phase_clock:
        start_clock(draft)
    draft.change(turns=tuple(replace(turn, clock=full_clock(draft)) for turn in draft.state.turns))
    announce_turn_clocks(draft)


def announce_turn_clocks(draft: Draft) -> None:
    """Only where players decide at once. Elsewhere `deadline_changed` carries the one deadline."""
    if draft.state.turns and draft.state.rules.turns == "at_once":
        draft.events.append(wire.TurnsRestarted(turns=open_turns(draft.state)))


def change_pace(draft: Draft, settings: Settings) -> None:
    """Puts new settings in force. A clock whose length they change starts again."""
    before = _length(draft.state)
    draft.change(settings=settings)
    if _length(draft.state) != before:
        restart_clocks(draft)


def awaited(state: TableState, due_by: Millis | None = None) -> list[SeatIndex]:
    """The seats that the running clocks are for. Of open turns, only those that are `due_by`."""
    if state.play is None:
        betting = [i for i, seat in state.occupied() if not (seat.ready or seat.sitting_out)]
        part = state.tournament
        return [i for i in betting if not part or (part.bettor in (None, i) and not part.over)]
    turns = [t.seat for t in state.turns if due_by is None or t.clock.expires_at <= due_by]
    return turns or [box.seat for box in state.play.boxes if box.offer_open]


def cards_shown_at(state: TableState, clock: Clock | None) -> Millis:
    """When clients will have caught up with the decision that the clock runs for."""
    return clock.expires_at - _length(state)[0] if clock else 0


def note_missed_clock(draft: Draft, id: PlayerId) -> None:
    player = draft.state.players[id]
    if player.bot:
        return
    draft.tell(player.person, "timed_out")
    player = draft.change_player(id, missed_clocks=player.missed_clocks + 1)
    if player.missed_clocks < MISSES_TO_SIT_OUT:
        return
    playing = [index for index in draft.state.seats_of(id) if not draft.seat(index).sitting_out]
    for index in playing:
        draft.change_seat(index, sitting_out=True)
        draft.events.append(wire.SeatSatOut(seat=index, reason="missed_clocks"))
    if playing:
        draft.tell(player.person, "sat_out")


def note_answered(draft: Draft, player: PlayerId) -> None:
    if draft.state.players[player].missed_clocks:
        draft.change_player(player, missed_clocks=0)


def is_waited_for(draft: Draft, index: SeatIndex) -> bool:
    seat = draft.seat(index)
    return not seat.leaving and draft.state.players[seat.player].missed_clocks < MISSES_TO_SIT_OUT


def _length(state: TableState) -> tuple[Millis, bool]:
    settings = state.settings
    match state.phase:
        case "betting":
            return settings.bet_seconds * SECOND, False
        case "settled":
            return settings.pause_seconds * SECOND, False
        case _:
            return settings.turn_seconds * SECOND or UNTIMED_TURN, not settings.turn_seconds


def _time_to_show(events: Sequence[wire.Event]) -> Millis:
    time, dealers_turn = 0, False
    for event in events:
        if event.type == "hole_revealed":
            time, dealers_turn = time + _DEALER_DRAW + _CHIPS_TRAVEL, True
        elif event.type == "card_dealt":
            time += _DEALER_DRAW if dealers_turn else _BETWEEN_CARDS
    return time + _CARD_FLIGHT if time else 0
