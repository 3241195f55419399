"""The commands that change a tournament. Each gives its next state, or raises `Refusal`."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from holecard.table.bots import BOT_NAMES
from holecard.table.clocks import MINUTE
from holecard.table.state import BOT_PREFIX, Person, includes, without
from holecard.tournament.progress import Moment, draw_tables, finished, is_entry_open, resumed
from holecard.tournament.state import Entrant, Tournament
from holecard_protocol import commands as cmd
from holecard_protocol.commands.tournaments import TournamentCommand
from holecard_protocol.refusals import Reason
from holecard_protocol.units import MAX_ENTRANTS, PlayerId

MAX_ORGANISERS = 10
MAX_REMOVED = 1000


def decide(state: Tournament, who: Person, command: TournamentCommand, at: Moment) -> Tournament:
    if handle := GUEST_COMMANDS.get(type(command)):
        return handle(state, who, at)
    check_is_organiser(state, who.id)
    if isinstance(command, cmd.NameOrganiser) and who.id != state.organisers[0].id:
        raise Reason.CREATOR_ONLY()
    return ORGANISER_COMMANDS[type(command)](state, command, at)


def check_is_organiser(state: Tournament, player: PlayerId) -> None:
    if not includes(state.organisers, player):
        raise Reason.NOT_ORGANISER()


def _enter(state: Tournament, who: Person, at: Moment) -> Tournament:
    if who.id in state.entrants:
        raise Reason.ALREADY_ENTERED()
    if who.id in state.removed:
        raise Reason.REMOVED_FROM_TOURNAMENT()
    return _admit(state, [Entrant(who)], at)


def _leave(state: Tournament, who: Person, _: Moment) -> Tournament:
    _entrant(state, who.id)
    _check_not_started(state)
    return state.without_entrant(who.id)


def _enter_bots(state: Tournament, command: cmd.EnterBots, at: Moment) -> Tournament:
    bots = []
    for number in range(state.bots_entered, state.bots_entered + command.count):
        lap, place = divmod(number, len(BOT_NAMES))
        name = f"{BOT_NAMES[place]} {lap + 1}" if lap else BOT_NAMES[place]
        bots.append(Entrant(Person(f"{BOT_PREFIX}{number}", name), bot=True))
    return replace(_admit(state, bots, at), bots_entered=state.bots_entered + len(bots))


def _start(state: Tournament, _: cmd.StartTournament, at: Moment) -> Tournament:
    _check_not_started(state)
    if not state.entrants:
        raise Reason.NO_ENTRANTS()
    ends_at = at.now + state.minutes * MINUTE if state.minutes else None
    return draw_tables(replace(state, stage="qualifying", ends_at=ends_at), at.seed)


def _pause(state: Tournament, command: cmd.PauseTournament, at: Moment) -> Tournament:
    _check_running(state)
    if not command.paused:
        return resumed(state, at.now)
    return replace(state, paused_at=state.paused_at or at.now, orders=state.orders + 1)


def _end(state: Tournament, command: cmd.EndTournament, at: Moment) -> Tournament:
    if state.stage == "open" and not command.play_final:
        return finished(state)
    _check_running(state)
    if command.play_final and (state.stage == "final" or state.ending):
        return state
    state = resumed(state, at.now)
    ending = "qualifying" if command.play_final else "all"
    return replace(state, ending=ending, orders=state.orders + 1)


def _rename(state: Tournament, command: cmd.RenameEntrant, _: Moment) -> Tournament:
    entrant = replace(_entrant(state, command.player), person=Person(command.player, command.name))
    organisers = (entrant.person if p.id == command.player else p for p in state.organisers)
    entrants = state.entrants | {command.player: entrant}
    return replace(state, entrants=entrants, organisers=tuple(organisers), orders=state.orders + 1)


def _remove(state: Tournament, command: cmd.RemoveEntrant, _: Moment) -> Tournament:
    entrant = _entrant(state, command.player)
    if state.stage == "over":
        raise Reason.TOURNAMENT_OVER()
    # An organiser stays one, and before the start may enter again.
    may_return = state.stage == "open" and includes(state.organisers, command.player)
    is_kept_out = not (entrant.bot or may_return)
    if is_kept_out and len(state.removed) >= MAX_REMOVED:
        raise Reason.TOO_MANY_REMOVED(most=MAX_REMOVED)
    removed = (*state.removed, command.player) if is_kept_out else state.removed
    return replace(state.without_entrant(command.player), removed=removed, orders=state.orders + 1)


def _name_organiser(state: Tournament, command: cmd.NameOrganiser, _: Moment) -> Tournament:
    if command.player == state.organisers[0].id:
        raise Reason.NOT_YOURSELF()
    others = without(state.organisers, command.player)
    if not command.organiser:
        return replace(state, organisers=others)
    entrant = state.entrants.get(command.player)
    if entrant is None or entrant.bot:
        raise Reason.ORGANISER_IS_A_PERSON()
    if len(others) >= MAX_ORGANISERS:
        raise Reason.TOO_MANY_ORGANISERS(most=MAX_ORGANISERS)
    return replace(state, organisers=(*others, entrant.person))


def _admit(state: Tournament, newcomers: list[Entrant], at: Moment) -> Tournament:
    if not is_entry_open(state, at.reports, at.now):
        raise Reason.TOURNAMENT_OVER() if state.stage == "over" else Reason.ENTRY_CLOSED()
    if len(state.entrants) + len(newcomers) > MAX_ENTRANTS:
        raise Reason.TOURNAMENT_FULL(most=MAX_ENTRANTS)
    entrants = state.entrants | {entrant.person.id: entrant for entrant in newcomers}
    since = (state.latecomers_since or at.now) if state.is_running else None
    return replace(state, entrants=entrants, latecomers_since=since)


def _entrant(state: Tournament, player: PlayerId) -> Entrant:
    if player not in state.entrants:
        raise Reason.NOT_ENTERED()
    return state.entrants[player]


def _check_not_started(state: Tournament) -> None:
    if state.stage != "open":
        raise Reason.TOURNAMENT_OVER() if state.stage == "over" else Reason.TOURNAMENT_STARTED()


def _check_running(state: Tournament) -> None:
    if not state.is_running:
        raise Reason.TOURNAMENT_OVER() if state.stage == "over" else Reason.TOURNAMENT_NOT_STARTED()


GUEST_COMMANDS: dict[type, Callable[[Tournament, Person, Moment], Tournament]] = {
    cmd.EnterTournament: _enter,
    cmd.LeaveTournament: _leave,
}
ORGANISER_COMMANDS: dict[type, Callable[[Tournament, Any, Moment], Tournament]] = {
    cmd.StartTournament: _start,
    cmd.PauseTournament: _pause,
    cmd.EndTournament: _end,
    cmd.EnterBots: _enter_bots,
    cmd.RenameEntrant: _rename,
    cmd.RemoveEntrant: _remove,
    cmd.NameOrganiser: _name_organiser,
}
