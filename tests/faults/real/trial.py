"""One run on real processes: players play through a series of blows, then the checker looks."""

import asyncio
from collections import Counter
from contextlib import suppress
from random import Random

from holecard.node.clock import SystemClock
from holecard_client.timing import Timing
from holecard_protocol import commands as cmd
from holecard_protocol.errors import Refusal
from tests.faults.checker import check
from tests.faults.entrant import Entrant
from tests.faults.evidence import Outcome
from tests.faults.journal import read_journal, steps_of
from tests.faults.party import Party, table_ids
from tests.faults.player import Habits, Player
from tests.faults.real.blows import restart_nodes_in_turn
from tests.faults.real.cluster import Cluster
from tests.support.proxy import HOST

_PLAYERS = 6
_ENTRANTS = ("P1", "P2", "P3")
"""On a cluster, three more come for tournaments."""
_COMMANDS_BETWEEN_BLOWS = 20
_SETTLING_SECONDS = 60
_RESTLESS = Habits(
    Timing(ping_every=0.5, silence=1.5, first_retry=0.05, longest_retry=0.3),
    thinking_seconds=0.04,
    clock_seconds=2,
)
_STEADY = Habits(
    Timing(first_retry=0.05, longest_retry=0.3),
    thinking_seconds=0.04,
    clock_seconds=60,
    restless=False,
)


class _EntrantWhoTidiesUp(Entrant):
    """Left alone, a tournament would take minutes of real time to end, or an hour if paused."""

    async def get_up(self):
        await self._connect()
        seen = await self._look()
        is_organiser = seen.organisers[0].id == self.client.me.id
        if is_organiser and seen.stage in ("qualifying", "final"):
            with suppress(Refusal):
                await self._send(cmd.PauseTournament, tournament=seen.id, paused=False)
            with suppress(Refusal):
                await self._send(cmd.EndTournament, tournament=seen.id, play_final=False)


def _player_or_entrant(name, *rest):
    return (_EntrantWhoTidiesUp if name in _ENTRANTS else Player)(name, *rest)


async def trial(store, blows, *, seed=0, bug=None):
    """The seed fixes the dice, but not the processes' timing, so a run does not replay.

    A rolling restart is held to more: no player may lose a decision or see an error through it.
    """
    random = Random(seed)
    is_planned = set(blows) == {restart_nodes_in_turn}
    habits = _STEADY if is_planned else _RESTLESS
    async with Cluster(store, random) as cluster:
        # A proxy stalls whenever this process is busy, and to a node that is an outage.
        await cluster.start(habits.clock_seconds, bug, with_store_links=not is_planned)
        url, has_tournaments = f"ws://{HOST}:{cluster.balancer.port}/ws", store == "cluster"
        if has_tournaments:
            party = Party(_PLAYERS + len(_ENTRANTS), url, habits, random, _player_or_entrant)
        else:
            party = Party(_PLAYERS, url, habits, random)
        cluster.push_async_callback(party.hang_up)
        evidence, faults = party.evidence, Counter()

        await party.expect_play(_COMMANDS_BETWEEN_BLOWS)
        for blow in blows:
            if has_tournaments:
                await _await_a_tournament(party)
            await blow(cluster)
            faults[f"{store}: {blow.__name__.replace('_', ' ')}"] += 1
            await party.expect_play(_COMMANDS_BETWEEN_BLOWS)
        await party.rest()
        await party.expect_everyone_online()
        if is_planned:
            await _expect_no_decision_taken_away(cluster, evidence)
        if bug is None:
            await party.expect_views_to_match(cluster.look, _SETTLING_SECONDS)
            await party.get_up()
            await party.hang_up()
            await _note_tournaments(cluster, evidence)
            await party.expect_tournaments_to_end(cluster.look, _SETTLING_SECONDS)
            await party.expect_rounds_to_end(cluster.look, _SETTLING_SECONDS)

        for node in cluster.nodes:
            await asyncio.to_thread(node.kill)
            if "Traceback" in node.log:
                evidence.report("node failed", node.log)
            if any(each.kind == "no recovery" for each in evidence.violations):
                evidence.report("no recovery", f"a node logged:\n{node.log}")
            if is_planned and "store is away" in node.log:
                evidence.report("disturbed", node.log)
        async with cluster.look() as stored:
            await check(stored, evidence, SystemClock().now)
        if is_planned:
            evidence.expect_no_sign_of_trouble()
    return Outcome(evidence.violations, faults, evidence.counts)


async def _await_a_tournament(party):
    def is_running():
        evidence = party.evidence
        shown = evidence.standings.get(evidence.invitations[-1], []) if evidence.invitations else []
        return shown and shown[-1][0] in ("qualifying", "final")

    await party.expect("a tournament runs", is_running)


async def _note_tournaments(cluster, evidence):
    async with cluster.look() as store:
        async for keys in store.scan("tournament:"):
            evidence.tournaments |= {key.partition("{")[2].partition("}")[0]: None for key in keys}


async def _expect_no_decision_taken_away(cluster, evidence):
    async with cluster.look() as store:
        journal = await read_journal(store, await table_ids(store, evidence))
    for event in (event for step in steps_of(journal) for event in step.events):
        if event.get("auto") or event["type"] in ("seat_left", "seat_leaving", "seat_sat_out"):
            evidence.report("disturbed", str(event))
