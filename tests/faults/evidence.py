"""What the players were told, noted as they hear it, for the checker to hold against the store."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from holecard_client.mirror import Mirror
from holecard_protocol import messages as msg
from holecard_protocol.commands.base import BaseCommand
from holecard_protocol.views import BackersView, BackingView, TableView


def view_text(frame):
    """A table's view from the server, as a client that held it would write it out."""
    return TableView.model_validate_json(frame).model_dump_json()


class Violation(NamedTuple):
    kind: str
    detail: str

    def __str__(self):
        return f"{self.kind}: {self.detail}"


class Outcome(NamedTuple):
    violations: list[Violation]
    faults: Counter
    counts: Counter
    fingerprint: str = ""
    """Equal for two simulations that took as many steps to the same commits and replies."""

    @property
    def kinds(self):
        return {violation.kind for violation in self.violations}


@dataclass
class Attempt:
    """One command that may change something, however often it was sent."""

    command: BaseCommand
    sender: str
    table: str | None = None
    """Where its sender was, which the command itself may leave out."""
    outcome: str = "unknown"
    """`ok`, `unknown`, `not_sent`, or a refusal's code."""
    reply: msg.Reply | None = None
    shown: tuple[str, int] | None = None
    """The sender's table and `seq` when the `ok` came."""


@dataclass
class Evidence:
    attempts: dict[str, Attempt] = field(default_factory=dict)
    views: dict[tuple[str, int, str], None] = field(default_factory=dict)
    """Every table that any client ever showed, with its id and `seq`."""
    backings: dict[tuple[str, str, str], None] = field(default_factory=dict)
    """All that anyone without a seat was told of their chips, with the table and the player."""
    tallies: dict[tuple[str, str], None] = field(default_factory=dict)
    players: dict[str, None] = field(default_factory=dict)
    tables: dict[str, None] = field(default_factory=dict)
    """Every table that is known to have been opened, whatever the indexes say."""
    rooms: list[str] = field(default_factory=list)
    tournaments: dict[str, None] = field(default_factory=dict)
    """Every one that was ever stored."""
    invitations: list[str] = field(default_factory=list)
    """The tournaments that the players know of. They go to the last."""
    standings: dict[str, list] = field(default_factory=dict)
    """For each tournament, every stage and list of standings that anyone was shown."""
    counts: Counter = field(default_factory=Counter)
    violations: list[Violation] = field(default_factory=list)

    def report(self, kind, detail):
        self.violations.append(Violation(kind, detail))

    def expect_no_sign_of_trouble(self):
        for sign in ("resyncs", "unavailable", "unknown"):
            if self.counts[sign]:
                self.report("disturbed", f"{sign}: {self.counts[sign]}")


class WitnessMirror(Mirror):
    """The client's own mirror. It also reports what the client would quietly recover from."""

    def __init__(self, evidence):
        super().__init__()
        self.last_backing = self.last_tally = None
        self._evidence = evidence

    def absorb(self, message, answers):
        evidence, before = self._evidence, self.table
        match message:
            case msg.Update() if before and message.table == before.id:
                if message.seq != before.seq + 1:
                    evidence.report("out of order", f"{before.id}: {before.seq}, {message.seq}")
            case msg.Snapshot(reason="resync"):
                evidence.counts["resyncs"] += 1
            case msg.Error(code="unavailable"):
                evidence.counts["unavailable"] += 1
            case msg.Error(code="internal_error"):
                evidence.report("node failed", f"{answers and answers.type}: {message.message}")
            case msg.Welcome():
                evidence.players[message.player.id] = None
            case msg.TableCreated():
                evidence.tables[message.table] = None
            case msg.Ok() if before and (attempt := evidence.attempts.get(message.reply_to)):
                attempt.shown = before.id, before.seq
        is_news = super().absorb(message, answers)
        if self.table and self.table is not before:
            evidence.views[self.table.id, self.table.seq, self.table.model_dump_json()] = None
        if self.table:
            self._note_bets_behind(message)
        return is_news

    def _note_bets_behind(self, message):
        table = self.table.id
        match message:
            case msg.Snapshot() if message.table.id == table:
                self.last_tally = message.backers
                if message.reason == "join":
                    self.last_backing = message.backing
            case msg.Backers() if message.table == table:
                self.last_tally = BackersView.model_validate(message.model_dump())
            case msg.Backing() if message.table == table:
                self.last_backing = BackingView.model_validate(message.model_dump())
            case _:
                return
        if self.last_tally:
            self._evidence.tallies[table, self.last_tally.model_dump_json()] = None
        if self.last_backing:
            self._evidence.backings[table, self.me.id, self.last_backing.model_dump_json()] = None
