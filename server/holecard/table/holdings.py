"""The chips of a room's people who have no seat: those who left one, and those who bet behind.

They are stored beside the state in small pages, so one backer's bet rewrites few other people's.
"""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, zip_longest
from typing import TypeAlias

from msgspec import field

from holecard.stored import Stored
from holecard.table.state import Account, Person
from holecard_protocol.units import Cents, PlayerId, SeatIndex

MAX_LEDGER_ROWS = 2000
"""So that the ledger fits the megabyte that clients take in one message."""
PAGE_ROWS = 64
MAX_PAGES = -(-MAX_LEDGER_ROWS // PAGE_ROWS)


class BetBehind(Stored, frozen=True):
    round: int
    seat: SeatIndex
    amount: Cents
    wager: Cents | None = None
    net: Cents | None = None
    """None while the bet is on the felt. A settled one is kept to tell its owner the result."""
    wanted_seat: SeatIndex | None = None
    """Where its owner asked to sit while it was in play."""


class Holding(Stored, frozen=True):
    person: Person = field(name="player")
    bot: bool
    stack: Cents
    account: Account
    behind: BetBehind | None = None

    @property
    def live_bet(self) -> BetBehind | None:
        return self.behind if self.behind and self.behind.net is None else None


Page: TypeAlias = dict[PlayerId, Holding]


class Holdings(Mapping[PlayerId, Holding]):
    """Never changed in place: a new page tells the node that it must be stored."""

    def __init__(self, pages: Iterable[Page] = ()) -> None:
        self.pages = list(pages)

    def __getitem__(self, player: PlayerId) -> Holding:
        for page in self.pages:
            if player in page:
                return page[player]
        raise KeyError(player)

    def __iter__(self) -> Iterator[PlayerId]:
        return chain.from_iterable(self.pages)

    def __len__(self) -> int:
        return sum(map(len, self.pages))

    def everyone(self) -> Iterator[Holding]:
        return chain.from_iterable(page.values() for page in self.pages)

    def with_holdings(self, *holdings: Holding) -> "Holdings":
        new, pages = {holding.person.id: holding for holding in holdings}, list(self.pages)
        for number, page in enumerate(pages):
            if here := page.keys() & new.keys():
                pages[number] = page | {player: new.pop(player) for player in here}
        for player, holding in new.items():
            if all(len(page) >= PAGE_ROWS for page in pages):
                pages.append({})
            number = next(number for number, page in enumerate(pages) if len(page) < PAGE_ROWS)
            pages[number] = pages[number] | {player: holding}
        return Holdings(pages)

    def without(self, player: PlayerId) -> "Holdings":
        return Holdings(
            {other: page[other] for other in page if other != player} if player in page else page
            for page in self.pages
        )

    def emptied(self) -> "Holdings":
        return Holdings({} for _ in self.pages)

    def with_pages(self, changed: Mapping[int, Page]) -> "Holdings":
        pages = self.pages + [{}] * (max(changed, default=-1) + 1 - len(self.pages))
        return Holdings(changed.get(number, page) for number, page in enumerate(pages))

    def pages_changed_since(self, earlier: "Holdings") -> dict[int, Page]:
        pairs = enumerate(zip_longest(self.pages, earlier.pages[: len(self.pages)]))
        return {number: page for number, (page, old) in pairs if page is not old}

    def players_changed_since(self, earlier: "Holdings") -> Iterator[PlayerId]:
        for number, page in self.pages_changed_since(earlier).items():
            old = earlier.pages[number] if number < len(earlier.pages) else {}
            yield from (player for player, now in page.items() if now != old.get(player))
