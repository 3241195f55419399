"""What every command has."""

from typing import Annotated

from pydantic import Field

from holecard_protocol.base import Input
from holecard_protocol.text import Code
from holecard_protocol.units import MAX_AMOUNT

MAX_COMMAND_ID = 64

Amount = Annotated[int, Field(ge=0, le=MAX_AMOUNT)]
Id = Annotated[str, Field(min_length=1, max_length=64)]
Serial = Annotated[int, Field(ge=0, lt=2**53)]


class BaseCommand(Input):
    id: Annotated[str, Field(min_length=1, max_length=MAX_COMMAND_ID)]
    """Never used again for another command. The reply carries it as `reply_to`."""


class TableCommand(BaseCommand):
    table: Code | None = None
    """If given, it must be the table that the connection watches."""
