"""A player who organises, enters and plays tournaments, one after another."""

from holecard_protocol import commands as cmd
from holecard_protocol.errors import Refusal
from tests.faults import choices
from tests.faults.player import Player


class Entrant(Player):
    async def _take_a_step(self):
        table = self.view
        if self._session is None or self._session.listeners.ending:
            await self._connect()
        elif not self._evidence.invitations:
            await self._create()
        elif self._chance(0.03):
            await self._walk_away()
        elif table and self.client.seat and not table.tournament.over and self._chance(0.85):
            await self._make(choices.move_in_a_seat(table, self.client.me.id, self._random))
        else:
            await self._follow(await self._look())

    async def _create(self):
        fields = choices.any_tournament(self._random, self._habits.clock_seconds)
        reply = await self._send(cmd.CreateTournament, **fields)
        if not self._evidence.invitations:
            self._evidence.invitations.append(reply.tournament)

    async def _look(self):
        code = self._evidence.invitations[-1]
        try:
            seen = await self._send(cmd.GetTournament, tournament=code, watch=self._chance(0.5))
        except Refusal as refusal:
            if refusal.reason == "no_such_tournament":
                self._evidence.counts["tournaments lost"] += 1
                self._evidence.invitations.clear()
            raise
        self._evidence.standings.setdefault(code, []).append((seen.stage, seen.standings))
        return seen

    async def _follow(self, seen):
        is_organiser = any(each.id == self.client.me.id for each in seen.organisers)
        if seen.next:
            self._pass_on(seen.id, seen.next)
        elif seen.my_table and not (self.view and self.view.id == seen.my_table):
            await self._send(cmd.Join, table=seen.my_table)
        elif not seen.me and self._chance(0.3):
            await self._send(cmd.EnterTournament, tournament=seen.id)
        elif is_organiser:
            await self._organise(seen)
        elif self._chance(0.05):
            await self._send(cmd.LeaveTournament, tournament=seen.id)
        elif seen.tables and not seen.my_table and self._chance(0.2):
            await self._send(cmd.Join, table=self._random.choice(seen.tables))

    async def _organise(self, seen):
        random = self._random
        someone = random.choice([self.client.me.id, *(row.player.id for row in seen.standings)])
        powers = [
            (6 if seen.stage == "open" else 0.2, cmd.StartTournament, {}),
            (30 if seen.stage == "over" else 0.5, cmd.RepeatTournament, {}),
            (2 if seen.entrants < 10 else 0, cmd.EnterBots, {"count": random.randint(1, 3)}),
            (1, cmd.PauseTournament, {}),
            (20 if seen.paused_at else 0.2, cmd.PauseTournament, {"paused": False}),
            (0.5, cmd.EndTournament, {"play_final": self._chance(0.6)}),
            (2, cmd.RenameEntrant, {"player": someone, "name": f"Guest {self._sent}"}),
            (0.7, cmd.RemoveEntrant, {"player": someone}),
            (2, cmd.NameOrganiser, {"player": someone, "organiser": self._chance(0.7)}),
            (5, None, {}),
        ]
        _, power, fields = random.choices(powers, [weight for weight, *_ in powers])[0]
        if power:
            await self._send(power, tournament=seen.id, **fields)

    def _pass_on(self, old, new):
        if self._evidence.invitations[-1:] == [old]:
            self._evidence.invitations.append(new)
