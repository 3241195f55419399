import asyncio

from tests.support.waiting import eventually


async def test_two_players_and_a_spectator_get_the_same_bytes(server, guest):
    ann, bob, fan = [await guest(server) for _ in range(3)]
    table = await ann.host()
    await bob.do("join", table=table)
    await fan.do("join", table=table)
    await ann.do("sit")
    await bob.do("sit")
    server.deck.stack("8S TH 6H 8D 9C TC 3C TH KD 9S")
    await ann.ready()
    await bob.ready()
    for action in ("split", "double", "stand"):
        await ann.act(action)
    await bob.act("stand")

    for watcher in (ann, fan):
        await watcher.until(lambda watcher=watcher: watcher.table.phase == "settled")
    updates = [[f for f in p.frames if '"type":"update"' in f] for p in (ann, bob, fan)]
    assert updates[0] == updates[1] == updates[2]
    assert [result.net for result in fan.events("round_ended")[0].results] == [3000, 1000]
    seen = fan.table
    assert (await fan.do("join", table=table)).table == seen


async def test_the_sender_gets_the_update_before_its_ok(server, guest):
    ann = await guest(server)
    await ann.sit_at("ONLINE1")
    kinds = [message.type for message in ann.messages if message.type != "audience"]
    assert kinds == ["welcome", "snapshot", "update", "ok"]
    assert (await ann.do("ping")).seq == ann.table.seq


async def test_a_reload_keeps_seat_hand_and_wager(server, guest):
    ann = await guest(server)
    await ann.sit_at("ONLINE1")
    server.deck.stack("2S 9H 3D 9C 4S")
    await ann.ready()
    await ann.act("hit")
    await ann.close()
    back = await guest(server, again=ann)
    await back.do("join", table="online1")
    assert back.table == ann.table
    assert back.seat.hands[0].cards == ["2S", "3D", "4S"]


async def test_a_command_sent_again_gets_the_same_reply_and_no_second_effect(server, guest):
    ann = await guest(server)
    await ann.sit_at("ONLINE1")
    await ann.do("bet", id="first", round=1, amount=1000)
    await ann.do("bet", round=1, amount=2000)
    await ann.do("bet", id="first", round=1, amount=1000)
    assert ann.seat.bet == 2000

    server.deck.stack("2S 9H 3D 9C 4S")
    await ann.do("deal", round=1)
    turn = await ann.my_turn()
    await ann.do("act", id="hit", turn=turn, action="hit")
    not_joined_yet = await guest(server, again=ann)
    await not_joined_yet.do("act", id="hit", turn=turn, action="hit")
    assert await ann.refused("act", turn=turn, action="hit") == "stale"
    assert len(ann.seat.hands[0].cards) == 3


async def test_a_room_asked_for_twice_is_one_room(server, guest):
    ann = await guest(server)
    twin = await guest(server, again=ann)
    replies = await asyncio.gather(*(p.do("create_table", id="room") for p in (ann, twin)))
    assert replies[0] == replies[1]


async def test_players_ids_for_commands_do_not_collide(server, guest):
    for _ in range(2):
        player = await guest(server)
        await player.do("join", table="ONLINE1")
        await player.do("sit", id="1")
        assert player.seat


async def test_a_bad_command_gets_a_code_and_changes_nothing(server, guest):
    ann = await guest(server)
    assert await ann.refused("sit") == "not_joined"
    assert await ann.refused("join", table="NOSUCH") == "no_such_table"
    await ann.sit_at("ONLINE1")
    before = ann.table
    assert await ann.refused("bet", round=1, amount="10") == "bad_message"
    assert await ann.refused("bet", round=1, amount=100, table="CASINO1") == "not_joined"
    assert await ann.refused("bet", round=1, amount=150) == "invalid_bet"
    assert await ann.refused("pause") == "forbidden"
    assert await ann.refused("create_table", rules={"peek": False}) == "bad_message"
    assert (await ann.do("join", table="ONLINE1")).table == before


async def test_a_connection_watches_one_table_at_a_time(server, guest):
    ann, bob = await guest(server), await guest(server)
    await ann.do("join", table="ONLINE1")
    await ann.do("join", table="CASINO1")
    await bob.sit_at("ONLINE1")
    await ann.do("leave")
    assert ((await ann.do("ping")).seq, ann.received("update")) == (None, [])


async def test_the_hand_of_someone_who_closed_the_tab_stands_at_the_deadline(server, guest):
    ann, bob = await guest(server), await guest(server)
    await ann.sit_at("ONLINE1")
    await bob.sit_at("ONLINE1")
    server.deck.stack("TS TH 9H 9D 9C 9S")
    await ann.ready()
    await bob.ready()
    await ann.close()
    server.clock.advance_to(bob.table.deadline)
    await bob.my_turn()
    assert [(e.seat, e.action, e.auto) for e in bob.events("action_taken")] == [(0, "stand", True)]


async def test_the_bankroll_is_in_one_place_and_follows_the_player(server, guest):
    ann = await guest(server)
    await ann.sit_at("ONLINE1")
    server.deck.stack("AS 9H KD 7C")
    await ann.ready()
    profile = await ann.do("get_profile")
    assert (profile.bankroll, profile.seated_at, profile.seated_stack) == (0, "ONLINE1", 101_500)
    assert (await ann.do("find_table", preset="casino")).table == "ONLINE1"

    other_tab = await guest(server, again=ann)
    await other_tab.do("join", table="CASINO1")
    assert await other_tab.refused("sit") == "already_seated"
    await ann.do("leave_seat")
    assert (await ann.do("get_profile")).bankroll == 101_500
    await other_tab.do("sit")
    assert other_tab.seat.stack == 101_500


async def test_a_rooms_chips_never_reach_the_bankroll(server, guest):
    ann = await guest(server)
    await ann.host(starting_stack=5000)
    await ann.do("sit")
    await ann.do("grant_chips", player=ann.id, amount=1_000_000)
    await ann.do("leave_seat")
    assert (await ann.do("get_profile")).bankroll == 100_000
    await ann.do("sit")
    assert ann.seat.stack == 1_005_000


async def test_an_idle_seat_gives_the_bankroll_back(server, guest):
    ann = await guest(server)
    await ann.sit_at("ONLINE1")
    await ann.do("bet", round=1, amount=1000)
    await ann.do("leave")
    server.clock.advance(600)

    async def is_back():
        return (await ann.do("get_profile")).bankroll == 100_000

    await eventually(is_back)
