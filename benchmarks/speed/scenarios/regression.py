"""The work of `flat`, on today's server and on an earlier commit's."""

from dataclasses import replace

from benchmarks.speed.results import ratio
from benchmarks.speed.scenarios import flat
from benchmarks.speed.servers import EARLIER_ON_REDIS, EARLIER_ON_SQLITE, ON_REDIS, ON_SQLITE

SCENARIO = replace(
    flat.SCENARIO,
    describe=lambda options: f"{flat.SCENARIO.describe(options)}, against {options.against}",
    targets=(EARLIER_ON_REDIS, ON_REDIS, ON_SQLITE, EARLIER_ON_SQLITE),
    runs=5,
    goals=[
        ratio("CPU for an action", "server_us", ON_REDIS, EARLIER_ON_REDIS, 1.1, 1.1),
        ratio("CPU for an action", "server_us", ON_SQLITE, EARLIER_ON_SQLITE, 1.1, 1.1),
        ratio("Redis's CPU for an action", "redis_us", ON_REDIS, EARLIER_ON_REDIS),
    ],
)
