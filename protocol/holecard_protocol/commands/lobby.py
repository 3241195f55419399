"""Commands that need no table: who I am, and where to play."""

from typing import Annotated, Literal

from pydantic import Field

from holecard_protocol.base import is_unused
from holecard_protocol.commands.base import BaseCommand
from holecard_protocol.rules import Preset, RuleChoice
from holecard_protocol.settings import SettingsChoice
from holecard_protocol.text import Code, Password, PlayerName, TableName
from holecard_protocol.units import MAX_SEATS

Feature = Annotated[str, Field(max_length=64)]
Features = Annotated[list[Feature], Field(max_length=64)]


class Hello(BaseCommand):
    """Comes first. With no token, code or key it makes a guest. Reply: `welcome`."""

    type: Literal["hello"] = "hello"
    protocol: int
    token: Annotated[str, Field(max_length=256)] | None = Field(default=None, repr=False)
    name: PlayerName | None = None
    transfer_code: Code | None = Field(default=None, repr=False)
    """From `create_transfer_code`: this device gets a token of its own for that player. If
    the reply is lost, send the same `hello` again with the same `id`."""
    recovery_key: Code | None = Field(default=None, repr=False, exclude_if=is_unused)
    """From `create_recovery_key`: this device gets a token of its own for that player."""
    features: Features | None = Field(default=None, exclude_if=is_unused)
    """What this client can follow beyond the first release. Unknown names are ignored."""


class Ping(BaseCommand):
    """Checks the link and the server's clock. Reply: `pong`."""

    type: Literal["ping"] = "ping"


class GetProfile(BaseCommand):
    """Reads the player's name and bankroll. Reply: `profile`."""

    type: Literal["get_profile"] = "get_profile"


class GetRooms(BaseCommand):
    """Reads the hosted rooms that the player has visited, on any device. Reply: `rooms`."""

    type: Literal["get_rooms"] = "get_rooms"


class SetName(BaseCommand):
    """Renames the player, on all of their connections. Reply: `ok`."""

    type: Literal["set_name"] = "set_name"
    name: PlayerName


class CreateTransferCode(BaseCommand):
    """Makes a code that works once, for ten minutes, in `hello`. Reply: `transfer_code`."""

    type: Literal["create_transfer_code"] = "create_transfer_code"


class ListTables(BaseCommand):
    """Reads one page of the lobby. Reply: `tables`."""

    type: Literal["list_tables"] = "list_tables"
    cursor: Annotated[str, Field(max_length=64)] | None = None
    watch: bool = False
    """Send the page again whenever it changes, until the next `list_tables` or `join`."""


class FindTable(BaseCommand):
    """Names the house table that holds the bankroll, or the liveliest one with a free seat.

    For ten seconds, that seat is counted as taken when others ask. Reply: `table_found`.
    """

    type: Literal["find_table"] = "find_table"
    preset: Preset | None = None
    kind: Annotated[str, Field(max_length=16)] | None = Field(default=None, exclude_if=is_unused)
    """In place of `preset`, as `list_tables` gives it. With neither, it is the site's first kind.
    The usual `party` needs the features `side_bets`, `several_seats` and `at_once`."""


class CreateTable(BaseCommand):
    """Opens a room. The sender is its host, and has not joined yet. Reply: `table_created`."""

    type: Literal["create_table"] = "create_table"
    name: TableName | None = None
    rules: RuleChoice | None = None
    settings: SettingsChoice | None = None
    bots: Annotated[int, Field(ge=0, le=MAX_SEATS)] = 0


class GetOdds(BaseCommand):
    """Works out the house edge and the strategy chart of any rules. Reply: `odds`."""

    type: Literal["get_odds"] = "get_odds"
    rules: RuleChoice


class Join(BaseCommand):
    """Watches that table, and no other. It may be repeated. Reply: `snapshot`."""

    type: Literal["join"] = "join"
    table: Code
    """Its id, in any letter case."""
    password: Password | None = Field(default=None, repr=False)
    """Not asked of the host, nor of anyone seated or queued."""
    display: bool = False
    """This is a shared screen: it is listed apart from the audience, and cannot chat."""
    review: bool = Field(default=False, exclude_if=is_unused)
    """Also accept a closed room, whose ledger and history can then be read. Without this, a
    closed room is refused with `no_such_table` and the reason `table_closed`."""
