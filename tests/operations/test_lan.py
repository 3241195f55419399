"""`--lan`: which address phones are told."""

import io

import ifaddr
import pytest
import segno

from holecard.cli.serving.addresses import best_for_phones, greet, shared_url
from holecard.cli.serving.settings import BadSetting, ServeSettings
from tests.support.process import ServerProcess

LOOPBACK = ("lo", "127.0.0.1")


@pytest.mark.parametrize(
    ("best", "other"),
    [
        (("wlan0", "192.168.1.20"), ("eth1", "10.8.0.3")),
        (("wlan0", "10.0.0.20"), ("docker0", "172.17.0.1")),
        (("en0", "10.0.0.20"), ("bridge100", "192.168.64.1")),
        (("en0", "172.20.10.2"), ("utun3", "10.8.0.3")),
        (("wlp2s0", "10.0.0.20"), ("virbr0", "192.168.122.1")),
        (("Wi-Fi", "10.0.0.20"), ("VMware Network Adapter", "192.168.80.1")),
        (("Wi-Fi", "10.0.0.20"), ("vEthernet (WSL)", "192.168.80.1")),
        (("eth1", "10.0.0.20"), ("eth0", "100.64.0.7")),
        (("tailscale0", "100.64.0.7"), ("eth0", "169.254.3.3")),
    ],
)
def test_the_address_most_likely_to_be_on_the_wifi_is_chosen(best, other):
    assert best_for_phones([LOOPBACK, other, best]) == best[1]


def test_a_machine_on_no_network_is_told_so():
    with pytest.raises(BadSetting, match="on no network"):
        best_for_phones([LOOPBACK])


def test_lan_listens_everywhere_and_shares_the_adapters_address(monkeypatch):
    addresses = [ifaddr.IP(("fe80::1", 0, 2), 64, "wlan0"), ifaddr.IP("192.168.1.20", 24, "wlan0")]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [ifaddr.Adapter("w", "wlan0", addresses)])
    settings = ServeSettings(lan=True)
    assert settings.bind_host == "0.0.0.0"
    assert shared_url(settings, 8021) == "http://192.168.1.20:8021"


def test_a_named_host_is_shared_unless_it_is_loopback():
    assert shared_url(ServeSettings(lan=True, host="10.1.2.3"), 80) == "http://10.1.2.3:80"
    with pytest.raises(BadSetting, match="phones cannot reach"):
        shared_url(ServeSettings(lan=True, host="localhost"), 80)


def test_the_greeting_shows_the_address_and_its_qr_code(capsys):
    link, code = "http://192.168.1.20:8021", io.StringIO()
    greet(ServeSettings(lan=True), 8021, link)
    segno.make_qr(link).terminal(code, compact=True, border=2)
    assert capsys.readouterr().out.endswith(f"Phones on this network: {link}\n{code.getvalue()}")


async def test_the_host_on_loopback_hands_out_links_that_phones_can_reach(
    clients, sqlite_url, tmp_path
):
    # The server sees a Wi-Fi adapter whatever this machine has.
    (tmp_path / "sitecustomize.py").write_text(
        "import ifaddr as i\n"
        "i.get_adapters = lambda: [i.Adapter('w', 'wlan0', [i.IP('192.168.1.20', 24, 'w')])]\n"
    )
    variables = {"PYTHONPATH": str(tmp_path)}
    with ServerProcess("--lan", "--store", sqlite_url, variables=variables) as server:
        host = await clients.guest(server, {"Origin": server.url})
        code, shared = await host.host(), f"http://192.168.1.20:{server.port}"
        assert (await host.do("get_invite"))["link"] == f"{shared}/t/{code}"
        assert (await host.do("create_transfer_code"))["link"].startswith(f"{shared}/#")
