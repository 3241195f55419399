"""Verifies a run of round records, letting the rounds of one shoe bear on each other."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple, TypeAlias

from holecard.game.replay import RecordFault
from holecard.game.verification import check_round, opens
from holecard_protocol.errors import Refusal
from holecard_protocol.records import RoundRecord, ShoeRecord

REACH = 256
"""How many records away a missing seed is looked for. The longest shoe lasts 89 rounds."""

Status: TypeAlias = Literal["verified", "pending", "failed"]


class Entry(NamedTuple):
    """What stands at one place in a file: a record, or why it is none."""

    line: int
    content: RoundRecord | Refusal


class Verdict(NamedTuple):
    entry: Entry
    status: Status
    fault: Refusal | None = None


class _Stretch(NamedTuple):
    """The part of a shoe that a verified round used."""

    table: str
    round: int
    shoe: ShoeRecord
    cards: int


def audit(entries: Iterable[Entry]) -> Iterator[Verdict]:
    """One verdict for each entry, in order, in bounded memory."""
    previous: _Stretch | None = None
    for entry, shoe in _with_borrowed_seeds(entries):
        record = entry.content
        stretch = None
        try:
            if isinstance(record, Refusal):
                raise record
            if shoe is None:
                raise Refusal(RecordFault.BAD_RECORD, "shoe: Without it no card can be checked.")
            dealt = check_round(record, shoe).cards
            if shoe.seed and record.table is not None and record.round is not None:
                stretch = _Stretch(record.table, record.round, shoe, len(dealt))
            if previous and stretch:
                _check_sequence(previous, stretch)
            verdict = Verdict(entry, "verified" if shoe.seed else "pending")
        except Refusal as fault:
            verdict = Verdict(entry, "failed", fault)
        previous = stretch
        yield verdict


def _check_sequence(one: _Stretch, other: _Stretch) -> None:
    """A dealer free to choose each round's offset or entropy could choose its cards."""
    first, second = (one, other) if one.round < other.round else (other, one)
    if (first.table, first.shoe.seed, first.round + 1) != (
        second.table,
        second.shoe.seed,
        second.round,
    ):
        return
    if first.shoe.entropy != second.shoe.entropy:
        raise Refusal(
            RecordFault.BROKEN_SEQUENCE,
            f"shoe.entropy: Rounds {first.round} and {second.round} share a shoe "
            "but not its entropy.",
        )
    if (next_card := first.shoe.offset + first.cards) != second.shoe.offset:
        raise Refusal(
            RecordFault.BROKEN_SEQUENCE,
            f"shoe.offset: Round {first.round} left the shoe at {next_card}, "
            f"and round {second.round} starts at {second.shoe.offset}.",
        )


def _with_borrowed_seeds(entries: Iterable[Entry]) -> Iterator[tuple[Entry, ShoeRecord | None]]:
    """A record saved while its shoe was in use has no seed, but one saved later may."""
    seeds: dict[str, str] = {}
    waiting: deque[Entry] = deque()

    def shoe_of(entry: Entry) -> ShoeRecord | None:
        shoe = None if isinstance(entry.content, Refusal) else entry.content.shoe
        if shoe and not shoe.seed and shoe.commitment in seeds:
            return shoe.model_copy(update={"seed": seeds[shoe.commitment]})
        return shoe

    for entry in entries:
        shoe = shoe_of(entry)
        if shoe and shoe.seed and opens(shoe.seed, shoe.commitment):
            seeds.pop(shoe.commitment, None)
            seeds[shoe.commitment] = shoe.seed
            # Enough for a record that waits its longest, and for the reach behind it.
            if len(seeds) > 2 * REACH:
                del seeds[next(iter(seeds))]
        waiting.append(entry)
        while waiting:
            shoe = shoe_of(waiting[0])
            if shoe and not shoe.seed and len(waiting) <= REACH:
                break
            yield waiting.popleft(), shoe
    for entry in waiting:
        yield entry, shoe_of(entry)
