"""Finding somewhere to play: the lobby, a free seat, a new room, the odds of a set of rules."""

from holecard.node import keys
from holecard.node.live.commits import creation_commit
from holecard.node.node import Node
from holecard.node.passwords import with_password_hashed
from holecard.node.receipts import commit_once
from holecard.node.visitor import Visitor
from holecard.node.wallets import bankroll_in
from holecard.table.opening import open_room
from holecard_protocol import commands as cmd
from holecard_protocol.messages import OddsReply, TableCreated, TableFound, Tables

_ROOM_CODE_LENGTH = 6


async def list_tables(node: Node, visitor: Visitor, command: cmd.ListTables) -> Tables:
    visitor.allowance.spend("lookup")
    node.lobby.unwatch(visitor)
    cursor = command.cursor or ""
    page = await node.lobby.page(cursor)
    if command.watch:
        node.lobby.watch(visitor, cursor, page)
    return page.model_copy(update={"reply_to": command.id})


async def find_table(node: Node, visitor: Visitor, command: cmd.FindTable) -> TableFound:
    visitor.allowance.spend("lookup")
    (wallet,) = await node.services.store.read(keys.wallet(visitor.person.id))
    table = bankroll_in(wallet).seated_at or await node.house.find(command.preset or "online")
    return TableFound(reply_to=command.id, table=table)


async def create_table(node: Node, visitor: Visitor, command: cmd.CreateTable) -> TableCreated:
    with visitor.spending("room"):
        return await _open_room(node, visitor, command)


async def _open_room(node: Node, visitor: Visitor, command: cmd.CreateTable) -> TableCreated:
    services = node.services
    settings = await with_password_hashed(command.settings, visitor.allowance)
    command = command.model_copy(update={"settings": settings})
    visitor.know_as(await node.sessions.keep(visitor.greeted))
    while True:
        code = services.new_code(_ROOM_CODE_LENGTH)
        state = open_room(code, visitor.person, command, services.context())
        reply = TableCreated(reply_to=command.id, table=code)
        commit = creation_commit(services, state)
        if await commit_once(services.store, commit, visitor.receipt(reply)):
            return reply


async def get_odds(node: Node, visitor: Visitor, command: cmd.GetOdds) -> OddsReply:
    visitor.allowance.spend("lookup")
    rules = command.rules.resolve()
    odds = await node.services.advisor.odds(rules)
    return OddsReply(reply_to=command.id, rules=rules, **dict(odds))
