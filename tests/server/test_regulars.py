"""A guest who has something to lose is remembered for a year."""


async def test_a_spectator_who_is_handed_the_room_becomes_a_regular(server, guest):
    host, heir = await guest(server), await guest(server)
    await heir.do("join", table=await host.host())
    await host.do("hand_over", player=heir.id)
    assert server.call(server.node.profiles.read(heir.id)).regular
