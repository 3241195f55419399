"""How a room runs, apart from the rules of the game."""

from typing import Annotated, Literal

from pydantic import Field

from holecard_protocol.base import Input, Output, interned, is_left_out, is_unused
from holecard_protocol.text import Password
from holecard_protocol.units import DOLLAR, MAX_SEATS, MAX_STAKE, Cents


class Settings(Output):
    """A table's settings. The password is never among them."""

    seats: int = MAX_SEATS
    listed: bool = False
    """It shows in the lobby."""
    protected: bool = False
    """Joining takes a password."""
    starting_stack: Cents = 1000 * DOLLAR
    rebuy: bool = True
    bet_seconds: int = 15
    turn_seconds: int = 20
    """Also for offers. 0 shows no timer, and times out after 10 minutes."""
    pause_seconds: int = 3
    """Between rounds. With 0, betting opens in the update that ends the round."""
    coach: bool = True
    """Players may ask for advice on their turn."""
    stand_in: str = "full"
    """What a seated guest may do while the host is away. `full`: all but closing the room and
    changing this. `limited`: also no giving or taking of chips or rows, no ending of a night or a
    season, and no change to the password, the starting stack or rebuys. `none`: nobody stands in.
    A co-host has the same powers, and with `none` the limited ones."""
    rotate_rounds: int = 0
    """While people queue, the longest-seated player gives way after every so many rounds, and
    joins the queue. 0: never."""


class SettingsChoice(Input):
    """Settings to change. What is left out keeps its default, or its value at the table."""

    seats: Annotated[int, Field(ge=1, le=MAX_SEATS)] | None = None
    listed: bool | None = None
    password: Password | None = Field(default=None, repr=False)
    """An empty one removes the password."""
    starting_stack: Annotated[int, Field(ge=DOLLAR, le=MAX_STAKE)] | None = None
    rebuy: bool | None = None
    bet_seconds: Annotated[int, Field(ge=1, le=600)] | None = None
    turn_seconds: Annotated[int, Field(ge=0, le=600)] | None = None
    pause_seconds: Annotated[int, Field(ge=0, le=600)] | None = None
    coach: bool | None = None
    stand_in: Literal["full", "limited", "none"] | None = Field(default=None, exclude_if=is_unused)
    rotate_rounds: Annotated[int, Field(ge=0, le=100)] | None = Field(
        default=None, exclude_if=is_left_out
    )

    def resolve(self, current: Settings) -> Settings:
        changes = self.model_dump(exclude_none=True, exclude={"password"})
        if self.password is not None:
            changes["protected"] = bool(self.password)
        return interned(current.model_copy(update=changes))
