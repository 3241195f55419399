"""A tournament and its tables, without a node."""

from holecard.node.storage.formats import TOURNAMENT
from holecard.table.state import Report
from holecard.tournament import view
from holecard.tournament.decide import decide
from holecard.tournament.opening import open_tournament
from holecard.tournament.progress import Moment, advance
from holecard.tournament.tables import open_table, orders_for, seatings_of
from holecard_protocol.commands import CreateTournament
from holecard_protocol.parsing import parse_server_message
from tests.table.room import COMMANDS, Room, person

HANDS = {"w": ("TS", "KD"), "p": ("TS", "8D"), "l": ("TS", "7D")}
"""Standing on these wins, pushes and loses against the dealer's 18."""


class Table(Room):
    def __init__(self, state, seating, now):
        self._plan = state, seating, now
        super().__init__()

    def _open(self, _):
        state, seating, self.now = self._plan
        draft = open_table(state, seating, self._context())
        self.report = [entry for entry in draft.entries if isinstance(entry, Report)][-1]
        return draft.state

    @property
    def order(self):
        """The players, from the button on."""
        button = self.view.tournament.button or 0
        return [s.player.id for s in self.view.seats[button:] + self.view.seats[:button] if s]

    def play(self, **bets):
        """One round. `ann=("w", 500)` bets $5 and wins. The others bet $1 and push."""
        plans = {who: bets.get(who, ("p", 100)) for who in self.order}
        first, second = zip(*(HANDS[fate] for fate, _ in plans.values()), strict=True)
        self.deck.stack(" ".join([*first, "9H", *second, "9C"]))
        for who, (_, amount) in plans.items():
            self.ready(who, amount)
        for who in plans:
            self.act(who, "stand")


class Event:
    """Its organiser is "org". There is no pause between rounds, and everyone has $10."""

    def __init__(self, *entrants, settings=(), **fields):
        self.now, self.tables = 1_000_000, {}
        settings = {"pause_seconds": 0, "starting_stack": 1000, **dict(settings)}
        command = CreateTournament(id="1", settings=settings, **fields)
        self.state = open_tournament("UABCDE", person("org"), command)
        for who in entrants:
            self.do(who, "enter_tournament")

    def do(self, who, type, **fields):
        command = COMMANDS[type](id="1", tournament=self.state.id, **fields)
        self.state = decide(self.state, person(who), command, self._moment())
        assert TOURNAMENT.decode(TOURNAMENT.encode(self.state)) == self.state
        self.direct()

    def start(self):
        self.do("org", "start_tournament")
        return self.tables["UABCDET1"]

    def direct(self):
        """As a node does, until nothing more is due."""
        while True:
            for seating in seatings_of(self.state) if self.state.is_running else ():
                if seating.table not in self.tables:
                    self.tables[seating.table] = Table(self.state, seating, self.now)
                table = self.tables[seating.table]
                table.now = max(table.now, self.now)
                table.signal(orders_for(self.state, seating))
            before, self.state = self.state, advance(self.state, self._moment())
            if self.state is before:
                return

    def seen_by(self, who, start=0, rows=100):
        self.direct()
        shown = view.TournamentView(self.state, self._moment().reports, self.now)
        return parse_server_message(view.message("1", shown.page(start, rows), shown.own_part(who)))

    def table_of(self, who):
        return self.tables[self.seen_by(who).my_table]

    @property
    def ranks(self):
        return [(row.rank, row.player.id, row.stack) for row in self.seen_by("org").standings]

    def _moment(self):
        present = [table for table in self.state.tables_of_this_stage() if table in self.tables]
        return Moment(self.now, {table: self.tables[table].report for table in present}, b"seed")
