"""Runs real processes through faults, in each set-up in turn."""

import argparse
import asyncio
import sys
from random import Random

from tests.faults.real import blows
from tests.faults.real.trial import trial
from tests.faults.tally import Tally

_ROTATION = (
    ("redis", blows.ON_REDIS * 3),
    ("sqlite", (blows.kill_node,) * 5 + (blows.freeze_node, blows.lose_replies_to_clients)),
    ("sentinel", (blows.kill_primary, blows.kill_node, blows.freeze_node, blows.fail_over)),
    ("redis", (blows.restart_nodes_in_turn,) * 3),
    ("redis", (blows.kill_node, blows.kill_redis, blows.freeze_node) * 7),
)


def main():
    parser = argparse.ArgumentParser("python -m tests.faults.real", description=__doc__)
    parser.add_argument("--faults", type=int, default=200, help="stop after so many")
    parser.add_argument("--minutes", type=float, default=30, help="start no run after so long")
    options = parser.parse_args()

    tally = Tally(options.faults, options.minutes)
    while tally.goes_on:
        seed = tally.runs
        store, series = _ROTATION[seed % len(_ROTATION)]
        if store != "sentinel":
            series = Random(seed).sample(series, len(series))
        outcome = asyncio.run(trial(store, series[: tally.missing], seed=seed))
        tally.add(f"run {seed} on {store}", outcome)
    return tally.conclude()


if __name__ == "__main__":
    sys.exit(main())
