"""`holecard replay`."""

from typing import Any

import typer

from holecard.cli.record_files.narration import tell, title
from holecard.cli.record_files.run import FileArgument, JsonOption, Run
from holecard.game.audit import Entry
from holecard.game.backing import Followed
from holecard.game.replay import Replayed
from holecard.game.replay import replay as replay_record
from holecard.game.round import Box
from holecard_protocol.errors import Refusal


def replay(file: FileArgument, as_json: JsonOption = False) -> None:
    """Play round records through the engine and tell what happened.

    The exit status is 1 if a record cannot be played.
    """
    run = Run(file)
    all_played = True
    for entry in run.entries():
        try:
            _report(run, entry, as_json)
        except Refusal as fault:
            all_played = False
            if as_json:
                message = f"line {entry.line}: {fault}"
                run.say_json({"error": fault.code, "message": message, "line": entry.line})
            else:
                run.say(f"{title(entry)} cannot be played ({fault.code}): {fault}", "")
    if not run.count:
        (run.note if as_json else run.say)(f"There are no records in {run.source}.")
    raise typer.Exit(0 if all_played else 1)


def _report(run: Run, entry: Entry, as_json: bool) -> None:
    record = entry.content
    if isinstance(record, Refusal):
        raise record
    replayed = replay_record(record)
    if as_json:
        run.say_json(_results(replayed))
    else:
        run.say(title(entry), *(f"  {sentence}" for sentence in tell(record, replayed)), "")


def _results(replayed: Replayed) -> dict[str, Any]:
    round, _, backers = replayed
    seats = [_seat_results(*each) for each in zip(round.boxes, backers, strict=True)]
    return {"dealer": round.dealer, "seats": seats}


def _seat_results(box: Box, backers: list[Followed]) -> dict[str, Any]:
    results: dict[str, Any] = {
        "net": box.net,
        "hands": [
            {"cards": hand.cards, "wager": hand.wager, "outcome": hand.outcome}
            for hand in box.hands
        ],
    }
    if box.side_bets:
        results["side_bets"] = {
            kind: {"result": wager.result, "net": wager.net}
            for kind, wager in box.side_bets.items()
        }
    if backers:
        results["behind"] = [{"net": backer.net} for backer in backers]
    return results
