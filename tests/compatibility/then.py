"""The moment at which the fixtures were made, and to which the tests turn the clock back."""

from pathlib import Path

from tests.support.clock import ManualClock

FIXTURES = Path(__file__).with_name("fixtures")
THEN = 1_750_000_000_000


class ClockOfThen(ManualClock):
    """It stands still, so nothing in a fixture is overdue however old the fixture gets."""

    def now(self):
        return THEN
