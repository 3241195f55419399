"""Runs real processes through faults, in each set-up in turn."""

import argparse
import asyncio
import itertools
import sys
from collections import Counter
from random import Random

from tests.faults.evidence import Outcome, Violation
from tests.faults.real import blows, cluster_blows
from tests.faults.real.trial import trial
from tests.faults.tally import Tally

_ROTATION = (
    ("redis", blows.ON_REDIS * 3),
    ("sqlite", (blows.kill_node,) * 5 + (blows.freeze_node, blows.lose_replies_to_clients)),
    ("sentinel", (blows.kill_primary, blows.kill_node, blows.freeze_node, blows.fail_over)),
    ("redis", (blows.restart_nodes_in_turn,) * 2),
    ("redis", (blows.kill_node, blows.kill_redis, blows.freeze_node) * 5),
    ("cluster", (*cluster_blows.ALL * 2, blows.kill_node, blows.freeze_node)),
)


def _plan(faults, only):
    rotation = [each for each in _ROTATION if only in (None, each[0])]
    for seed, (store, series) in enumerate(itertools.cycle(rotation)):
        if faults <= 0:
            return
        # A primary may be killed only while its replicas follow, so that series keeps its order.
        order = series if store == "sentinel" else Random(seed).sample(series, len(series))
        yield seed, store, order[:faults]
        faults -= len(series)


async def _work_through(plan, tally):
    while tally.goes_on and (run := next(plan, None)):
        seed, store, series = run
        try:
            outcome = await trial(store, series, seed=seed)
        except Exception as error:
            outcome = Outcome([Violation("the run broke off", repr(error))], Counter(), Counter())
        tally.add(f"run {seed} on {store}", outcome)


async def main():
    parser = argparse.ArgumentParser("python -m tests.faults.real", description=__doc__)
    parser.add_argument("--faults", type=int, default=200, help="stop after so many")
    parser.add_argument("--minutes", type=float, default=30, help="start no run after so long")
    parser.add_argument("--at-once", type=int, default=4, help="runs, which mostly wait")
    parser.add_argument("--store", choices=dict(_ROTATION), help="only this set-up")
    options = parser.parse_args()

    plan, tally = _plan(options.faults, options.store), Tally(options.faults, options.minutes)
    await asyncio.gather(*(_work_through(plan, tally) for _ in range(options.at_once)))
    return tally.conclude()


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
