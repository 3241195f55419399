"""Recovery keys, being shut out, and news from hosts and the operator."""

import pytest

from holecard_client import Disconnected, Refusal
from holecard_protocol import commands as cmd
from tests.support.operating import announce, ban


async def test_a_recovery_key_brings_the_player_back_and_a_reconnect_adds_no_device(
    host, proxy, guest
):
    key = (await host.request(cmd.CreateRecoveryKey)).key
    again = await guest(f"127.0.0.1:{proxy.port}", recovery_key=f" {key.upper()}\r\n")
    assert again.me == host.me
    assert again.token != host.token
    proxy.cut()
    assert len((await again.request(cmd.GetDevices)).devices) == 2


async def test_a_wrong_recovery_key_makes_no_guest(guest):
    with pytest.raises(Refusal) as refused:
        await guest(recovery_key="0" * 40)
    assert refused.value.reason == "unknown_recovery_key"


async def test_a_client_that_is_signed_out_says_so(host, guest):
    other = await guest(recovery_key=(await host.request(cmd.CreateRecoveryKey)).key)
    news = other.messages()
    (device,) = (each for each in (await host.request(cmd.GetDevices)).devices if not each.current)
    await host.request(cmd.SignOut, device=device.id)
    with pytest.raises(Disconnected, match="was signed out"):
        [message async for message in news]
    with pytest.raises(Disconnected, match="was signed out"):
        await other.request(cmd.Ping)


async def test_a_client_that_is_banned_says_so(server, host, guest):
    ban(server, host.me.id)
    with pytest.raises(Disconnected, match="This player is banned"):
        await host.wait_for(lambda _: False)
    with pytest.raises(Refusal, match="banned"):
        await guest(token=host.token)


async def test_a_deleted_line_leaves_the_chat(host):
    for text in ["First", "Oops", "Last"]:
        await host.request(cmd.Say, text=text)
    news, oops = host.messages(), host.chat[1].id
    await host.request(cmd.DeleteLine, line=oops)
    deleted = await anext(message async for message in news if message.type == "chat_deleted")
    assert deleted.lines == [oops]
    assert [line.text for line in host.chat] == ["First", "Last"]


async def test_an_announcement_reaches_those_here_and_those_who_come(server, host, guest):
    news = host.messages()
    assert host.announcement is None
    announce(server, "Back soon", restart_in=60_000)
    heard = await anext(message async for message in news if message.type == "announcement")
    assert heard.announcement.text == "Back soon"
    assert host.announcement == (await guest()).announcement == heard.announcement
    announce(server)
    await host.wait_for(lambda _: host.announcement is None)
