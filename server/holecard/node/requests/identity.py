"""Who the visitor is: hello, their name, their bankroll, and moving to another device."""

import contextlib

from holecard.node import keys
from holecard.node.codec import UnreadableData
from holecard.node.live.notices import read_state
from holecard.node.node import Node
from holecard.node.qr import qr_rows
from holecard.node.receipts import AlreadyDone
from holecard.node.sessions import TRANSFER_LIFE, Session
from holecard.node.visitor import Visitor
from holecard.node.wallets import bankroll_in
from holecard.store.interface import Store
from holecard.table.signals import Arrival
from holecard.table.state import Person
from holecard_protocol import commands as cmd
from holecard_protocol.messages import Ok, Pong, Profile, TransferCode, Welcome
from holecard_protocol.units import Cents, PlayerId, TableId

_TRANSFER_CODE_LENGTH = 8


async def hello(node: Node, visitor: Visitor, command: cmd.Hello) -> Welcome:
    session = await _open_session(node, visitor, command)
    profile = await _profile(node.services.store, session.person, command.id)
    if visitor.session and visitor.person.id != session.person.id:
        visitor.stop_watching()
    visitor.session = session
    fields = profile.model_dump(exclude={"type"})
    return Welcome(**fields, token=session.token, now=node.services.clock.now())


async def ping(node: Node, visitor: Visitor, command: cmd.Ping) -> Pong:
    seq = visitor.table.state.seq if visitor.table else None
    return Pong(reply_to=command.id, now=node.services.clock.now(), seq=seq)


async def get_profile(node: Node, visitor: Visitor, command: cmd.GetProfile) -> Profile:
    visitor.know_as(await node.sessions.current(visitor.greeted))
    return await _profile(node.services.store, visitor.person, command.id)


async def set_name(node: Node, visitor: Visitor, command: cmd.SetName) -> Ok:
    reply = Ok(reply_to=command.id)
    visitor.allowance.spend("lookup")
    # The table is a second commit, which a command that is sent again may still have to make.
    with contextlib.suppress(AlreadyDone):
        await node.sessions.rename(visitor.greeted, command.name, visitor.receipt(reply))
    visitor.know_as(await node.sessions.current(visitor.greeted))
    if table := visitor.table:
        table.rename(visitor.person)
        await table.feed.refresh()
        await table.writer.signal(Arrival(visitor.person))
    return reply


async def create_transfer_code(
    node: Node, visitor: Visitor, command: cmd.CreateTransferCode
) -> TransferCode:
    visitor.allowance.spend("lookup")
    code = node.services.new_code(_TRANSFER_CODE_LENGTH)
    # In the fragment, the code reaches no proxy's log.
    link = f"{visitor.base_url}/#transfer={code}"
    reply = TransferCode(
        reply_to=command.id,
        code=code,
        link=link,
        qr=qr_rows(link),
        expires_at=node.services.clock.now() + TRANSFER_LIFE,
    )
    await node.sessions.offer_transfer(visitor.person.id, code, visitor.receipt(reply))
    return reply


async def _open_session(node: Node, visitor: Visitor, command: cmd.Hello) -> Session:
    if command.transfer_code is not None:
        with visitor.spending("guess"):
            session = await node.sessions.redeem(command.transfer_code)
        visitor.allowance.refund("guess")
        return session
    if command.token is not None:
        return await node.sessions.resume(command.token, command.name)
    with visitor.spending("session"):
        return await node.sessions.create(command.name)


async def _profile(store: Store, person: Person, reply_to: str) -> Profile:
    (wallet,) = await store.read(keys.wallet(person.id))
    bankroll, seated_at = bankroll_in(wallet)
    return Profile(
        reply_to=reply_to,
        player=person.view(),
        bankroll=bankroll,
        seated_at=seated_at,
        seated_stack=await _stack_at(store, seated_at, person.id) if seated_at else None,
    )


async def _stack_at(store: Store, table: TableId, player: PlayerId) -> Cents | None:
    (document,) = await store.read(keys.state(table))
    # A broken table must not keep its players from saying hello.
    with contextlib.suppress(UnreadableData):
        seats = read_state(document.value).seats if document else ()
        return next((seat.stack for seat in seats if seat and seat.player.id == player), None)
    return None
