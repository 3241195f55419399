"""The checker's part for a room's nights: each is kept once, with the results of its own rounds."""

import json
from collections import Counter

from holecard.node.storage import formats
from holecard.node.storage.keys import TableKeys
from tests.faults.journal import EVERYTHING


async def check(store, evidence, table, steps, records):
    """Returns the steps and the records since the stacks last started afresh."""
    stored = await store.read_log(TableKeys(table).nights, before=None, limit=EVERYTHING)
    nights = [formats.NIGHT.decode(each) for each in reversed(stored)]
    updates = (step for step in steps if step.table == table and step.update)
    kept, since, rounds = [], [], set()
    for step in sorted(updates, key=lambda step: json.loads(step.update)["seq"]):
        since.append(step)
        for event in step.events:
            if event["type"] == "round_ended":
                rounds.add(event["round"])
            elif event["type"] == "night_ended":
                played = [record for record in records if record.round in rounds]
                kept.append((event["night"]["season"], event["night"]["number"], results(played)))
                # A room that closes with its night keeps its last ledger.
                if not formats.STATE.decode(step.state).closed:
                    since, rounds = [], set()
    found = [(night.season, night.number, results_of(night)) for night in nights]
    if found != kept:
        evidence.report("nights", f"{table} has {found}, and its records give {kept}")
    evidence.counts["nights"] += len(nights)
    evidence.counts["nights of a later season"] += sum(night.season > 1 for night in nights)
    return since, [record for record in records if record.round in rounds]


def results(records):
    """Each bettor's net and rounds."""
    nets, rounds = Counter(), Counter()
    for record in records:
        bettors = [each for seat in record.seats for each in (seat, *seat.behind)]
        rounds.update({each.player for each in bettors})
        for each in bettors:
            nets[each.player] += each.net
    return {player: (nets[player], rounds[player]) for player in rounds}


def results_of(night):
    return {each.person.id: (each.net, each.rounds) for each in night.results}
