"""Measures what Holecard costs to run, beside an earlier release, Colyseus and a bare broadcast."""

import argparse
import json
import os
import signal
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import holecard
from benchmarks.speed.options import Options
from benchmarks.speed.processes import LOAD_CORE, BenchmarkFailed
from benchmarks.speed.release import BEFORE_THE_FULL_TABLE
from benchmarks.speed.report import markdown, number
from benchmarks.speed.results import Figures, Scenario
from benchmarks.speed.scenarios import SCENARIOS
from benchmarks.speed.servers import TARGETS
from benchmarks.speed.tools import describe_machine, prepare


def _between(least: float, most: float, kind: type = float) -> Callable[[str], float]:
    def number(text: str) -> float:
        value: float = kind(text)
        if not least <= value <= most:
            raise argparse.ArgumentTypeError(f"give {least:g} to {most:g}")
        return value

    return number


def _read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m benchmarks.speed", description=__doc__)
    add = parser.add_argument
    add("scenarios", nargs="*", metavar="SCENARIO", help=f"{', '.join(SCENARIOS)}; default: all")
    add("--target", action="append", choices=TARGETS, help="only this server; may be repeated")
    add(
        "--against",
        metavar="COMMIT",
        default=BEFORE_THE_FULL_TABLE,
        help="what the scenario regression compares with; default: %(default)s",
    )
    add("--runs", type=_between(1, 25, int), help="of each server; default: the scenario's own")
    add("--seconds", type=_between(0.1, 120), help="of a window; default: the scenario's own")
    add("--warm-up", type=_between(0, 60), default=3, help="seconds before a window; default: 3")
    add("--size", type=_between(0.001, 1), default=1, help="a share of the full load; default: 1")
    add(
        "--fsync",
        choices=("always", "everysec", "off"),
        default="everysec",
        help="of Redis's append-only file, which off does without; default: everysec",
    )
    add(
        "--profile",
        metavar="COMMAND",
        help="run this during each of Holecard's windows, with {pid}, {seconds} and {n} filled in",
    )
    add("--json", type=Path, metavar="FILE", help="save every run's figures")
    add("--show", type=Path, metavar="FILE", help="print saved figures, and measure nothing")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.scenarios if name not in SCENARIOS]:
        parser.error(f"there is no scenario {unknown[0]!a}; they are {', '.join(SCENARIOS)}")
    if not any(_targets(SCENARIOS[name], arguments) for name in arguments.scenarios or SCENARIOS):
        parser.error("none of those scenarios runs on that --target")
    return arguments


def _targets(scenario: Scenario, arguments: argparse.Namespace) -> list[str]:
    return [target for target in scenario.targets if target in (arguments.target or TARGETS)]


def _run(name: str, arguments: argparse.Namespace, found: dict[str, Any]) -> None:
    """Fills `found` run by run, so that a failure or Ctrl-C keeps what came before it."""
    scenario = SCENARIOS[name]
    options = Options(
        runs=arguments.runs or scenario.runs,
        seconds=arguments.seconds or scenario.seconds,
        warm_up=arguments.warm_up,
        size=arguments.size,
        fsync=arguments.fsync,
        profile=arguments.profile,
        against=arguments.against,
    )
    columns: dict[str, list[Figures]] = {}
    method = f"Runs: {options.runs}, of {options.seconds:g} s. Redis's fsync: {options.fsync}."
    began = time.monotonic()
    for column, figures in scenario.run(_targets(scenario, arguments), options):
        columns.setdefault(column, []).append(figures)
        found[name] = {"work": scenario.describe(options), "method": method, "columns": columns}
        brief = ", ".join(f"{key} {number(value)}" for key, value in list(figures.items())[:6])
        print(f"[{time.monotonic() - began:3.0f} s] {name}, {column}: {brief}", file=sys.stderr)


def _measure(arguments: argparse.Namespace) -> bool:
    prepare()
    # PYTHONPATH may name another checkout, and a mistake in it would otherwise go unseen.
    print(f"Holecard is the one in {Path(holecard.__file__).parent}", file=sys.stderr)
    os.sched_setaffinity(0, {LOAD_CORE})
    results: dict[str, Any] = {"machine": describe_machine(), "scenarios": {}}
    complete = True
    try:
        for name in arguments.scenarios or SCENARIOS:
            try:
                if _targets(SCENARIOS[name], arguments):
                    _run(name, arguments, results["scenarios"])
            except BenchmarkFailed as failure:
                complete = False
                print(f"{name} failed. {failure}", file=sys.stderr)
    except KeyboardInterrupt:
        complete = False
    print(markdown(results))
    if arguments.json:
        arguments.json.write_text(json.dumps(results, indent=1) + "\n")
    return complete


def _show(file: Path) -> None:
    try:
        print(markdown(json.loads(file.read_text())))
    except (ValueError, LookupError, TypeError, AttributeError):
        raise BenchmarkFailed(f"{file} is not a file that --json wrote.") from None


def main() -> None:
    arguments = _read_arguments()
    # The servers are in process groups of their own, so only unwinding ends them.
    for number_of_signal in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number_of_signal, signal.default_int_handler)
    try:
        if arguments.show:
            _show(arguments.show)
        elif not _measure(arguments):
            sys.exit(1)
    except (BenchmarkFailed, OSError) as failure:
        sys.exit(str(failure))


if __name__ == "__main__":
    main()
