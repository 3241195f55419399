import pytest

from holecard_client.address import parse_address


@pytest.mark.parametrize(
    ("typed", "url", "table"),
    [
        ("http://localhost:8021", "ws://localhost:8021/ws", None),
        (" localhost:8021/\n", "ws://localhost:8021/ws", None),
        ("HTTPS://cards.example", "wss://cards.example/ws", None),
        ("wss://cards.example/ws", "wss://cards.example/ws", None),
        ("ws://[::1]:8021", "ws://[::1]:8021/ws", None),
        ("https://cards.example/t/K7M4QX", "wss://cards.example/ws", "K7M4QX"),
        ("http://cards.example/t/k7m%204qx/?tv", "ws://cards.example/ws", "k7m 4qx"),
        ("https://cards.example/21/t/K7M4QX?round=3", "wss://cards.example/21/ws", "K7M4QX"),
    ],
)
def test_an_address_leads_to_the_socket(typed, url, table):
    assert parse_address(typed) == (url, table, None)


@pytest.mark.parametrize(
    "typed",
    ["", "http://", "ftp://a", "a:port", "a:99999", "http://[::1", "a b", "a..b", "http://me:pw@a"],
)
def test_what_is_no_address_says_what_to_give(typed):
    with pytest.raises(ValueError, match="or an invite link"):
        parse_address(typed)
