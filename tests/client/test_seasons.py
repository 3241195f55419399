"""A room's nights and seasons, which go through `request`."""

from holecard_protocol import commands as cmd


async def test_a_night_is_ended_read_back_and_left_in_its_season(server, host):
    stack = host.seat.stack
    server.deck.stack("TS 9H KD 9C")
    await host.bet(500)
    await host.deal()
    await host.act("stand")
    await host.request(cmd.EndNight)
    assert host.seat.stack == stack

    (total,) = (await host.request(cmd.GetSeason)).rows
    assert (total.player, total.net, total.wins) == (host.me, 500, 1)
    await host.request(cmd.NewSeason)
    assert (await host.request(cmd.GetSeason)).nights == []
    assert (await host.request(cmd.GetNight, season=1, number=1)).night.winners == [host.me]
