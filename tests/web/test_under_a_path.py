"""A public URL with a path, the site's name in the page, and who may frame it."""

import json
import re

import pytest

from holecard.node.site import Site
from tests.support.raw_client import http
from tests.support.server import serving


@pytest.fixture(scope="module")
def club():
    options = {"public_url": "https://a.test/club", "framing_origins": ["https://b.test"]}
    with serving(site=Site(name='<Aces> & "/static/\\1'), **options) as server:
        yield server


async def test_the_game_is_under_the_path_and_the_operators_routes_are_not(club):
    served = ["/club", "/club/", "/club/t/K7M4QX", "/club/edition", "/healthz", "/metrics"]
    others = ["/", "/t/K7M4QX", "/ws", "/edition", "/static/app.js", "/clubs", "/clubt/K7M4QX"]
    for path in (*served, *others, "/club/healthz", "/club/metrics"):
        assert (await http(club.port, path)).status == (200 if path in served else 404), path
    assert (await http(club.port, "/")).body.endswith(b"The game is at /club/\n")


async def test_all_that_the_page_names_is_under_the_path(club):
    page = (await http(club.port, "/club/t/K7M4QX")).body.decode()
    files = re.findall(r'(?:src|href)="([^"]+)"', page)
    assert files and {(await http(club.port, file)).status for file in files} == {200}
    description = json.loads((await http(club.port, "/club/asyncapi.json")).body)
    assert description["channels"]["ws"]["address"] == "/club/ws"


async def test_the_sites_name_is_in_the_page_as_text(club):
    page = (await http(club.port, "/club/")).body.decode()
    name = "&lt;Aces&gt; &amp; &quot;/static/\\1"
    assert f"<title>{name}</title>" in page and f'"og:title" content="{name}"' in page


async def test_only_the_named_sites_may_frame_the_page(club):
    policy = (await http(club.port, "/club/")).headers["content-security-policy"]
    assert policy.endswith("; frame-ancestors https://b.test")
