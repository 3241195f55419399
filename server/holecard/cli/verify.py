"""`holecard verify`."""

from collections import Counter
from typing import Any

import typer

from holecard.cli.record_files.narration import title
from holecard.cli.record_files.run import FileArgument, JsonOption, Run
from holecard.game.audit import Status, Verdict, audit
from holecard_protocol.records import RoundRecord

_PENDING = "Its shoe was still in use, so it has no seed. Download it again after the shuffle."


def verify(file: FileArgument, as_json: JsonOption = False) -> None:
    """Check that each round's cards follow from its shoe, and its payouts from the rules.

    The exit status is 1 if a round fails, or if there is none.
    """
    run = Run(file)
    tally: Counter[Status] = Counter()
    for verdict in audit(run.entries()):
        tally[verdict.status] += 1
        if as_json:
            run.say_json(_fields(verdict))
        elif verdict.fault:
            run.say(f"{title(verdict.entry)} FAILED ({verdict.fault.code}): {verdict.fault}")
        elif verdict.status == "pending":
            run.say(f"{title(verdict.entry)} is not yet checkable. {_PENDING}")
    if not run.count:
        run.note(f"There are no records in {run.source}.")
    elif not as_json:
        run.say(_summary(tally))
    raise typer.Exit(1 if tally["failed"] or not run.count else 0)


def _fields(verdict: Verdict) -> dict[str, Any]:
    line, record = verdict.entry
    fields: dict[str, Any] = {"status": verdict.status, "line": line, "table": None, "round": None}
    if isinstance(record, RoundRecord):
        fields |= {"table": record.table, "round": record.round}
    if verdict.fault:
        fields |= {"error": verdict.fault.code, "message": f"line {line}: {verdict.fault}"}
    elif verdict.status == "pending":
        fields["message"] = _PENDING
    return fields


def _summary(tally: Counter[Status]) -> str:
    counts = {
        "verified": tally["verified"],
        "not yet checkable": tally["pending"],
        "failed": tally["failed"],
    }
    parts = ", ".join(f"{count:,} {label}" for label, count in counts.items() if count)
    return f"{tally.total():,} {'round' if tally.total() == 1 else 'rounds'}: {parts}."
