"""Features, and what a later server may send. A relay plays that server's part."""

import pytest

from holecard_client import Refusal
from holecard_protocol import commands as cmd


async def test_features_are_named_only_when_asked_for(relay, guest):
    await guest(relay.address)
    await guest(relay.address, features={"side_bets"})
    plain, asking = relay.sent("hello")
    assert "features" not in plain
    assert asking["features"] == ["side_bets"]


async def test_features_are_named_again_on_a_new_link(host, relay, guest):
    ada = await guest(f"{relay.address}/t/{host.table.id}", features=["side_bets"])
    relay.rewrite = lambda message: [] if message.get("seq") == ada.table.seq + 1 else [message]
    await host.bet(100)
    await host.bet(200)
    await ada.wait_for(lambda table: table.seats[0].bet == 200)
    assert [hello["features"] for hello in relay.sent("hello")] == [["side_bets"]] * 2


async def test_the_servers_features_and_version_are_known(relay, guest):
    later = {"features": ["side_bets"], "version": "9.0.0"}
    relay.rewrite = lambda message: [message | later]
    client = await guest(relay.address)
    assert (client.server_features, client.server_version) == (["side_bets"], "9.0.0")


async def test_a_round_is_played_among_unknown_words_and_events(server, host, relay, guest):
    def later(message):
        if message["type"] == "snapshot":
            message["table"]["rules"] |= {"preset": "spanish", "decks": 12}
        for event in message.get("events", []):
            if event["type"] == "turn_started":
                event["actions"].append("swap")
            elif event["type"] == "hand_settled":
                event["outcome"] = "charlie"
        if "events" in message:
            message["events"].insert(0, {"type": "confetti"})
        return [message]

    relay.rewrite = later
    await host.request(cmd.ChangeTable, settings={"pause_seconds": 600})
    ada = await guest(f"{relay.address}/t/{host.table.id}", token=host.token)
    server.deck.stack("TS 9H KD 9C")
    await ada.bet(1000)
    await ada.deal()
    assert (ada.table.rules.preset, ada.turn.actions[-1]) == ("spanish", "swap")
    await ada.act("stand")
    assert ada.seat.hands[0].outcome == "charlie"
    assert (await ada.request(cmd.GetRound, round=1)).events[0].type == "round_started"
    assert len(relay.sent("hello")) == 1


async def test_a_refusal_carries_its_reason_and_params(host, relay, guest):
    told = {"reason": "bet_too_odd", "params": {"least": 100}}
    relay.rewrite = lambda message: [message | told]
    ada = await guest(f"{relay.address}/t/{host.table.id}", token=host.token)
    with pytest.raises(Refusal) as refusal:
        await ada.bet(1)
    assert (refusal.value.reason, refusal.value.params) == ("bet_too_odd", {"least": 100})


async def test_a_table_command_names_its_table(host, relay, guest):
    ada = await guest(f"{relay.address}/t/{host.table.id}", token=host.token)
    await ada.request(cmd.SitOut)
    await ada.request(cmd.ComeBack, table=None)
    assert [command["table"] for command in relay.commands[-2:]] == [host.table.id] * 2


async def test_a_table_that_came_to_need_a_feature_meanwhile_detaches(host, relay, guest):
    ada = await guest(f"{relay.address}/t/{host.table.id}")
    news = ada.messages()
    relay.refuse = lambda command: command["type"] == "join" and "unsupported_table"
    relay.rewrite = lambda message: [] if message.get("seq") == ada.table.seq + 1 else [message]
    await host.bet(100)
    await host.bet(200)
    detached = await anext(message async for message in news if message.type == "detached")
    assert (detached.reason, ada.joined) == ("unsupported", False)


async def test_a_server_without_features_is_sent_no_option_that_is_off(host, relay, guest):
    relay.rewrite = lambda message: [message | {"features": []}]
    client = await guest(relay.address)
    await client.request(
        cmd.CreateTable, rules=host.table.rules.model_dump() | {"turns": "at_once"}
    )
    [rules] = (command["rules"] for command in relay.sent("create_table"))
    assert rules.keys() & {"side_bets", "seats_per_player", "bet_behind", "turns"} == {"turns"}


async def test_a_plain_round_is_played_with_the_first_releases_fields(server, host, relay, guest):
    ada = await guest(f"{relay.address}/t/{host.table.id}", token=host.token)
    server.deck.stack("TS AH KD 8C")
    await ada.bet(1000)
    await ada.deal()
    await ada.answer_offer()
    [bet], [answer] = relay.sent("bet"), relay.sent("answer_offer")
    assert not (bet.keys() | answer.keys()) & {"seat", "side_bets"}
