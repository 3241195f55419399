"""Names for the numbers and ids of the protocol, and their ceilings."""

from typing import TypeAlias

Cents: TypeAlias = int
Millis: TypeAlias = int
"""Unix milliseconds by the server's clock, or a span of them."""
SeatIndex: TypeAlias = int
PlayerId: TypeAlias = str
TableId: TypeAlias = str

DOLLAR: Cents = 100
MAX_STAKE: Cents = 1_000_000 * DOLLAR
"""The largest table limit, starting stack or single grant."""
MAX_AMOUNT: Cents = 10**12
"""The largest amount that a command or a record may name."""
MAX_SEATS = 7
MAX_BACKERS = 1000
"""People who bet behind at one table in one round."""
MAX_ENTRANTS = 1000
MAX_TOURNAMENT_ROUNDS = 200
MAX_FRAME_BYTES = 8 * 1024


def dollars(amount: Cents) -> str:
    """`$1,250` or `-$7.50`."""
    whole, cents = divmod(abs(amount), DOLLAR)
    sign = "-" if amount < 0 else ""
    return f"{sign}${whole:,}.{cents:02}" if cents else f"{sign}${whole:,}"
