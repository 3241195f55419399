"""Where everything lives in the store. The braces are Redis hash tags."""

from holecard_protocol.units import PlayerId, TableId


def state(table: TableId) -> str:
    return f"table:{{{table}}}:state"


def departed(table: TableId) -> str:
    return f"table:{{{table}}}:departed"


def presence(table: TableId) -> str:
    return f"table:{{{table}}}:presence"


def history(table: TableId) -> str:
    return f"table:{{{table}}}:history"


def seeds(table: TableId) -> str:
    return f"table:{{{table}}}:seeds"


def chat(table: TableId) -> str:
    return f"table:{{{table}}}:chat"


def everything_of(table: TableId) -> list[str]:
    return [key(table) for key in (state, departed, presence, history, seeds, chat)]


def channel(table: TableId) -> str:
    return f"table:{{{table}}}"


def profile(player: PlayerId) -> str:
    return f"player:{{{player}}}:profile"


def wallet(player: PlayerId) -> str:
    return f"player:{{{player}}}:wallet"


def receipt(player: PlayerId, command_id: str) -> str:
    return f"player:{{{player}}}:receipt:{command_id}"


def transfer(code_hash: str) -> str:
    return f"transfer:{code_hash}"
