"""A room's nights and seasons. A night's end keeps its ledger as a result, and starts a new one."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from holecard import wire
from holecard.table.draft import Draft
from holecard.table.holdings import Holding
from holecard.table.ranking import ranked
from holecard.table.spreadsheets import csv_file, decimal, inert, kind_of
from holecard.table.state import Account, GivenRow, Night, NightResult, Person, Player
from holecard_protocol.units import PlayerId

MAX_NIGHTS = 200
"""In one season."""
BRIEF_ROWS = 10

_WINNERS_SHOWN = 20
_SEASON_ROWS = 1000


def those_who_played(draft: Draft) -> list[Player | Holding]:
    everyone: list[Player | Holding] = [*draft.state.players.values(), *draft.holdings.everyone()]
    return [each for each in everyone if each.account.rounds]


def keep_night(draft: Draft) -> None:
    state = draft.state
    results = tuple(
        NightResult(each.person, each.bot, each.account.net, each.account.rounds)
        for each in those_who_played(draft)
    )
    draft.keep(night := Night(state.season, state.nights + 1, draft.now, results))
    draft.change(nights=night.number)
    draft.change_room(ending_night=False)
    draft.events.append(wire.NightEnded(night=night_view(night, BRIEF_ROWS)))


def start_afresh(draft: Draft) -> None:
    """With nothing on the felt."""
    stack = draft.state.settings.starting_stack
    for id, player in draft.state.players.items():
        draft.change_player(id, stack=stack, account=Account(starting=stack), owed=0)
        seat, amount = draft.state.seats_of(id)[0], stack - player.stack
        draft.events.append(
            wire.ChipsAdded(seat=seat, amount=amount, stack=stack, reason="new_night")
        )
    draft.holdings = draft.holdings.emptied()
    draft.change(house_net=0, rebought=0)


def as_given(night: Night, given_rows: Sequence[GivenRow]) -> Night:
    """With each lost player's result under their new self."""
    since = [row for row in given_rows if (night.season, night.number) <= (row.season, row.nights)]
    if not since:
        return night
    results = {each.person.id: each for each in night.results}
    for row in since:
        if lost := results.pop(row.lost, None):
            own = results.get(row.to.id) or NightResult(row.to, False, 0, 0)
            net, rounds = own.net + lost.net, own.rounds + lost.rounds
            results[row.to.id] = replace(own, net=net, rounds=rounds)
    return replace(night, results=tuple(results.values()))


def night_view(night: Night, most_rows: int | None = None) -> wire.Night:
    rows = [
        wire.NightRow(
            rank=rank, player=each.person.view(), bot=each.bot, net=each.net, rounds=each.rounds
        )
        for rank, each in [*ranked(night.results, lambda each: -each.net)][:most_rows]
    ]
    return wire.Night(
        season=night.season,
        number=night.number,
        at=night.at,
        winners=[person.view() for person in _winners(night)[:_WINNERS_SHOWN]],
        players=len(night.results),
        rows=rows,
    )


def season_rows(nights: Sequence[Night]) -> list[wire.SeasonRow]:
    """`nights` has the latest first, whose names count."""
    people: dict[PlayerId, Person] = {}
    net, played, rounds, wins = (Counter[PlayerId]() for _ in range(4))
    for night in nights:
        wins.update(person.id for person in _winners(night))
        for each in night.results:
            if not each.bot:
                id = people.setdefault(each.person.id, each.person).id
                net[id] += each.net
                played[id] += 1
                rounds[id] += each.rounds
    return [
        wire.SeasonRow(
            rank=rank,
            player=people[id].view(),
            net=net[id],
            nights=played[id],
            wins=wins[id],
            rounds=rounds[id],
        )
        for rank, id in [*ranked(people, lambda id: -net[id])][:_SEASON_ROWS]
    ]


def night_csv(night: wire.Night) -> str:
    return csv_file(
        ["rank", "name", "player", "kind", "rounds", "net"],
        (
            [
                r.rank,
                inert(r.player.name),
                r.player.id,
                kind_of(bot=r.bot),
                r.rounds,
                decimal(r.net),
            ]
            for r in night.rows
        ),
    )


def season_csv(rows: Sequence[wire.SeasonRow]) -> str:
    return csv_file(
        ["rank", "name", "player", "nights", "wins", "rounds", "net"],
        (
            [r.rank, inert(r.player.name), r.player.id, r.nights, r.wins, r.rounds, decimal(r.net)]
            for r in rows
        ),
    )


def _winners(night: Night) -> list[Person]:
    people = [each for each in night.results if not each.bot]
    best = max((each.net for each in people), default=0)
    return [each.person for each in people if each.net == best]
