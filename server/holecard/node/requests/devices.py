"""A player's devices: adding one, getting back in without any, and signing one out."""

import asyncio
import hmac
from functools import lru_cache

import msgspec
import ua_parser
from msgspec.structs import replace

from holecard import wire
from holecard.node.players.profiles import hash_of
from holecard.node.players.signing_in import (
    TRANSFER_LIFE,
    check_room_for_a_device,
    recovery_key_of,
    save_transfer,
)
from holecard.node.requests.qr import qr_rows
from holecard.node.requests.request import Request
from holecard.node.services import code_of
from holecard.node.storage.formats import Device, Profile, Transfer
from holecard.store.interface import Commit
from holecard_protocol import commands as cmd
from holecard_protocol.refusals import Reason

_TRANSFER_CODE_LENGTH = 8
_DEVICE_ID_LENGTH = 12
_MOST_DESCRIBED = 20
"""Only so many devices get their browser and system named, since parsing those is slow."""


async def create_transfer_code(request: Request, command: cmd.CreateTransferCode) -> object:
    """The receipt keeps the reply without its code, which follows from the sender's token."""
    node, session, services = request.node, request.session, request.node.services

    async def reserve() -> tuple[Commit, bytes]:
        session.allowance.spend("lookup")
        commit, profile = await node.profiles.draft(session.greeted, lambda same: same)
        check_room_for_a_device(profile)
        at = services.clock.now() + TRANSFER_LIFE
        blank = wire.TransferCode(reply_to=command.id, code="", link="", qr=[], expires_at=at)
        return commit, wire.to_json(blank)

    kept = await request.commit_once(reserve)
    reply = msgspec.json.decode(kept)
    if reply.get("code") != "":
        return kept  # Format 1 kept the code too. Or another command had this id.
    secret = _secret_of(request, kept)
    code, life = code_of(secret, _TRANSFER_CODE_LENGTH), reply["expires_at"] - services.clock.now()
    sign_outs = (await node.profiles.own(session.greeted)).sign_outs
    transfer = Transfer(session.person.id, sign_outs=sign_outs)
    await save_transfer(services, code, transfer, None, life)
    # In the fragment, the code reaches no proxy's log.
    link = f"{session.base_url}/#transfer={code}"
    return reply | {"code": code, "link": link, "qr": qr_rows(link)}


async def create_recovery_key(request: Request, command: cmd.CreateRecoveryKey) -> object:
    """The receipt keeps only a salt, from which the key follows with the sender's token."""
    node, session = request.node, request.session

    def key_and_hash(salt: bytes) -> tuple[str, str]:
        return recovery_key_of(session.person.id, _secret_of(request, salt))

    async def replace_key() -> tuple[Commit, bytes]:
        session.allowance.spend("lookup")
        kept = wire.to_json({"salt": node.services.random_bytes(16).hex()})
        _, hashed = key_and_hash(kept)
        commit, _ = await node.profiles.draft(
            session.greeted, lambda old: replace(old, recovery_hash=hashed, regular=True)
        )
        return commit, kept

    kept = await request.commit_once(replace_key)
    if "salt" not in msgspec.json.decode(kept):
        return kept  # Another command had this id.
    node.devices.announce(session.person.id, None, session)
    return wire.RecoveryKey(reply_to=command.id, key=key_and_hash(kept)[0])


async def get_devices(request: Request, command: cmd.GetDevices) -> wire.Devices:
    session = request.session
    session.allowance.spend("lookup")
    profile = await request.node.profiles.own(session.greeted)
    own = hash_of(session.greeted.token)
    latest = sorted(profile.devices, key=lambda device: -(device.seen_at or 0))
    # The parser takes milliseconds for each, and far longer to load.
    devices = await asyncio.to_thread(
        lambda: [_view_of(each, own, named=at < _MOST_DESCRIBED) for at, each in enumerate(latest)]
    )
    return wire.Devices(reply_to=command.id, devices=devices)


async def sign_out(request: Request, command: cmd.SignOut) -> bytes:
    """It needs no receipt: a device that is gone never comes back."""
    node, session = request.node, request.session
    session.allowance.spend("lookup")
    if command.device == hash_of(session.greeted.token)[:_DEVICE_ID_LENGTH]:
        raise Reason.THIS_DEVICE()

    def without_it(profile: Profile) -> Profile:
        others = tuple(device for device in profile.devices if _id_of(device) != command.device)
        gone = len(profile.devices) - len(others)
        return replace(profile, devices=others, sign_outs=profile.sign_outs + gone)

    await node.profiles.change(session.greeted, without_it)
    await node.recalls.recall_player(session.person.id)
    return request.ok()


def _secret_of(request: Request, kept: bytes) -> bytes:
    return hmac.digest(request.session.greeted.token.encode(), kept, "sha256")


def _id_of(device: Device) -> str:
    return device.token_hash[:_DEVICE_ID_LENGTH]


def _view_of(device: Device, own_hash: str, *, named: bool) -> wire.Device:
    browser, system = _browser_and_system(device.user_agent) if named else (None, None)
    return wire.Device(
        id=_id_of(device),
        browser=browser,
        system=system,
        added_at=device.added_at,
        seen_at=device.seen_at,
        current=device.token_hash == own_hash,
    )


@lru_cache(maxsize=4096)
def _browser_and_system(user_agent: str) -> tuple[str | None, str | None]:
    browser, system = ua_parser.parse_user_agent(user_agent), ua_parser.parse_os(user_agent)
    return browser.family if browser else None, system.family if system else None
