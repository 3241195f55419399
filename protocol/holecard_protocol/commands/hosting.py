"""Commands for a room's host. Each is answered with `ok`, and shows as `host_acted`."""

from typing import Annotated, Literal

from pydantic import Field

from holecard_protocol.commands.base import Id, Serial, TableCommand
from holecard_protocol.rules import RuleChoice
from holecard_protocol.settings import SettingsChoice
from holecard_protocol.text import TableName
from holecard_protocol.units import MAX_AMOUNT, MAX_STAKE


class HostCommand(TableCommand):
    pass


class HostCommandOnPlayer(HostCommand):
    player: Id
    """The player's id."""


class Pause(HostCommand):
    """Stops the clocks and the cards, for an hour at most. Bets may still be placed."""

    type: Literal["pause"] = "pause"


class Resume(HostCommand):
    """Ends a pause. The decision that waits gets a full clock."""

    type: Literal["resume"] = "resume"


class ChangeTable(HostCommand):
    """The name and settings change at once, and a new pace starts the running clock again.

    Rules wait for the round in play. So do fewer seats, while a bot has a hand on one of them.
    """

    type: Literal["change_table"] = "change_table"
    name: TableName | None = None
    rules: RuleChoice | None = None
    settings: SettingsChoice | None = None


class GrantChips(HostCommandOnPlayer):
    """Gives chips to a player or a backer. With a hand in play, they come when the round ends."""

    type: Literal["grant_chips"] = "grant_chips"
    amount: Annotated[int, Field(ge=1, le=MAX_STAKE)]


class TakeBackChips(HostCommandOnPlayer):
    """Undoes grants, as far as the player's stack covers it. They need not be seated."""

    type: Literal["take_back_chips"] = "take_back_chips"
    amount: Annotated[int, Field(ge=1, le=MAX_AMOUNT)]


class DealNow(HostCommand):
    """Starts the round with the bets that are final. Other bets return to their stacks."""

    type: Literal["deal_now"] = "deal_now"
    round: Serial


class SitPlayerOut(HostCommandOnPlayer):
    """Lets rounds start without that player, until they bet or come back."""

    type: Literal["sit_player_out"] = "sit_player_out"


class Shuffle(HostCommand):
    """Retires the shoe, so that its rounds can be verified: after the round in play, or at once.

    At once, bets in the circles return and betting opens again.
    """

    type: Literal["shuffle"] = "shuffle"


class EndNight(HostCommand):
    """Keeps the ledger as a dated result, and gives everyone the starting stack anew.

    It waits for the round in play. During betting, the bets return first.
    """

    type: Literal["end_night"] = "end_night"


class NewSeason(HostCommand):
    """Starts the season table afresh. The night that is running is the new season's first."""

    type: Literal["new_season"] = "new_season"


class RemovePlayer(HostCommandOnPlayer):
    """Sends a person or a bot away. A hand in play stands and is settled. They may return."""

    type: Literal["remove_player"] = "remove_player"


class BanPlayer(HostCommandOnPlayer):
    """Removes someone and keeps them out, or lifts the ban."""

    type: Literal["ban_player"] = "ban_player"
    banned: bool = True


class MutePlayer(HostCommandOnPlayer):
    """Keeps someone out of the chat, or lets them back in."""

    type: Literal["mute_player"] = "mute_player"
    muted: bool = True


class DeleteLine(HostCommand):
    """Takes a line out of the chat, for everyone."""

    type: Literal["delete_line"] = "delete_line"
    line: Id


class SlowChat(HostCommand):
    """Makes each guest wait between their lines of chat. 0 ends that."""

    type: Literal["slow_chat"] = "slow_chat"
    seconds: Annotated[int, Field(ge=0, le=300)]


class NameCoHost(HostCommandOnPlayer):
    """Gives someone the powers of a host who stands in, or takes them back. For the owner."""

    type: Literal["name_co_host"] = "name_co_host"
    co_host: bool = True


class GiveRow(HostCommandOnPlayer):
    """Adds a lost player's row in the ledger, and their past nights, to those of their new self.

    The joined row keeps the results of both, and one starting stack.
    """

    type: Literal["give_row"] = "give_row"
    to: Id
    """The id of a person who is in the room."""


class LockTable(HostCommand):
    """Admits only those who are in the room now, or everyone again."""

    type: Literal["lock_table"] = "lock_table"
    locked: bool = True


class HandOver(HostCommandOnPlayer):
    """Makes someone else the host. If they are away and stay away for a minute, it is undone."""

    type: Literal["hand_over"] = "hand_over"


class AddBot(HostCommand):
    """Seats a bot that plays basic strategy. `remove_player` takes it away."""

    type: Literal["add_bot"] = "add_bot"


class CloseTable(HostCommand):
    """Closes the room for good, after the round in play. A host who stands in may not."""

    type: Literal["close_table"] = "close_table"
