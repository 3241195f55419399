"""Runs the simulation, seed after seed, or replays one seed."""

import argparse
import sys

from tests.faults.simulation.world import MODES, simulate
from tests.faults.tally import Tally

_ROTATION = ("faults", "faults", "rollbacks") * 6 + ("rollbacks", "calm")


def main():
    parser = argparse.ArgumentParser("python -m tests.faults.simulation", description=__doc__)
    parser.add_argument("--faults", type=int, default=100_000, help="stop after so many")
    parser.add_argument("--minutes", type=float, default=30, help="or after so long")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--mode", choices=MODES, help="by default, the seed decides")
    parser.add_argument("--replay", type=int, metavar="SEED", help="run this seed alone")
    parser.add_argument("--tournaments", action="store_true", help="the players play those")
    options = parser.parse_args()

    def mode_of(seed):
        return options.mode or _ROTATION[seed % len(_ROTATION)]

    def run(seed):
        return simulate(seed, mode_of(seed), tournaments=options.tournaments)

    if options.replay is not None:
        outcome = run(options.replay)
        print(outcome.fingerprint, *outcome.violations, sep="\n")
        return 1 if outcome.violations else 0
    tally = Tally(options.faults, options.minutes)
    while tally.goes_on:
        seed = options.first_seed + tally.runs
        flags = f"--replay {seed} --mode {mode_of(seed)}" + " --tournaments" * options.tournaments
        tally.add(flags, run(seed))
    return tally.conclude()


if __name__ == "__main__":
    sys.exit(main())
