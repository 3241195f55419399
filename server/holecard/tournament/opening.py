"""New tournaments."""

from msgspec.structs import replace

from holecard.table.hosting import check_playable
from holecard.table.state import Person, includes
from holecard.tournament.state import Tournament
from holecard_protocol.commands import CreateTournament
from holecard_protocol.refusals import Reason
from holecard_protocol.rules import RuleChoice
from holecard_protocol.settings import Settings, SettingsChoice

_USUAL_SETTINGS = Settings(rebuy=False, coach=False)


def open_tournament(code: str, organiser: Person, command: CreateTournament) -> Tournament:
    """In `command`, the node has put the password's hash in its place."""
    choice, rule_choice = command.settings or SettingsChoice(), command.rules or RuleChoice()
    rules = rule_choice.model_copy(update={"turns": rule_choice.turns or "at_once"}).resolve()
    settings = choice.resolve(_USUAL_SETTINGS)
    ruled_out = {
        "rules.seats_per_player": rules.seats_per_player > 1,
        "rules.bet_behind": rules.bet_behind,
        "settings.rebuy": settings.rebuy,
        "settings.listed": settings.listed,
        "settings.rotate_rounds": settings.rotate_rounds,
    }
    for field, is_used in ruled_out.items():
        if is_used:
            raise Reason.NOT_FOR_TOURNAMENTS(field=field)
    check_playable(rules, settings)
    return Tournament(
        id=code,
        name=command.name or usual_title(organiser.name),
        rules=rules,
        settings=settings,
        password_hash=choice.password or None,
        rounds=command.rounds,
        final_rounds=command.final_rounds,
        minutes=command.minutes,
        organisers=(organiser,),
        entrants={},
    )


def usual_title(creator: str) -> str:
    return f"{creator}'s tournament"


def repeat_of(old: Tournament, code: str) -> Tournament:
    if old.stage != "over":
        raise Reason.TOURNAMENT_NOT_OVER()
    # Those who were deleted after the end are still in its standings.
    entrants = {id: replace(e, table=0) for id, e in old.entrants.items() if id not in old.removed}
    return replace(
        old,
        id=code,
        entrants=entrants,
        removed=tuple(id for id in old.removed if not includes(old.organisers, id)),
        stage="open",
        tables=0,
        finalists=(),
        ending=None,
        orders=0,
        results={},
        next=None,
    )
