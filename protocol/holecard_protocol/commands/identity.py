"""Commands about the player's own devices and data."""

from typing import Annotated, Literal

from pydantic import Field

from holecard_protocol.commands.base import BaseCommand, Id


class CreateRecoveryKey(BaseCommand):
    """Makes a key for `hello`, in place of any earlier one. Reply: `recovery_key`."""

    type: Literal["create_recovery_key"] = "create_recovery_key"


class GetDevices(BaseCommand):
    """Reads the devices that hold a token for the player. Reply: `devices`."""

    type: Literal["get_devices"] = "get_devices"


class SignOut(BaseCommand):
    """Ends another device's token, and closes its connections on every node. Reply: `ok`."""

    type: Literal["sign_out"] = "sign_out"
    device: Id


class GetMyData(BaseCommand):
    """Reads one page of all that the site keeps about the player. Reply: `my_data`."""

    type: Literal["get_my_data"] = "get_my_data"
    cursor: Annotated[str, Field(max_length=128)] | None = None
    """From the last page that this connection got. Left out, the download starts again."""


class DeleteMe(BaseCommand):
    """Deletes the player for good, and closes all of their connections. Reply: `ok`.

    Their name then goes from chat, ledgers, history and the names of rooms.
    """

    type: Literal["delete_me"] = "delete_me"
