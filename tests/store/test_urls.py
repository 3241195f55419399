from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from holecard.store.opening import describe_store
from holecard.store.urls import parse_store_url
from tests.store.observing import refusal


@pytest.mark.parametrize(
    ("url", "description"),
    [
        ("sqlite:////var/lib/holecard.db", "sqlite:////var/lib/holecard.db"),
        ("sqlite:///games/a.db", f"sqlite:///{Path.cwd()}/games/a.db"),
        ("sqlite:///~/a.db", f"sqlite:///{Path.home()}/a.db"),
        ("redis://localhost", "redis://localhost:6379"),
        ("REDIS://:hunter2@[::1]:7000/3", "redis://[::1]:7000/3"),
        ("rediss://me:hunter2@localhost/?ssl_ca_certs=/ca.pem", "rediss://localhost:6379"),
        (
            "redis+sentinel://:hunter2@127.0.0.1,localhost:5/main/2?sentinel_password=hunter2",
            "redis+sentinel://127.0.0.1:26379,localhost:5/main/2",
        ),
        ("redis://:hunter2", "an invalid store URL"),
    ],
)
def test_a_description_names_the_place_only(url, description):
    assert describe_store(url) == description


@pytest.mark.parametrize(("written", "meant"), [("a%2Fb%23+", "a/b#+"), ("p@ss:w", "p@ss:w")])
def test_a_password_may_hold_punctuation(written, meant):
    url = parse_store_url(f"redis://:{written}@localhost")
    assert url.password == meant
    assert meant not in repr(url)


@pytest.mark.parametrize(
    ("url", "advice"),
    [
        ("", "must start with"),
        ("holecard.db", "must start with"),
        ("postgres://me:hunter2@localhost", "must start with"),
        ("sqlite://holecard.db", "sqlite:///relative.db"),
        ("sqlite:///", "name a file"),
        ("sqlite:///:memory:", "name a file"),
        ("sqlite:///a\0.db", "control character"),
        ("redis://", "HOST:PORT"),
        ("redis://:hunter2", "HOST:PORT"),
        ("redis://..", "HOST:PORT"),
        ("redis://localhost:hunter2", "HOST:PORT"),
        ("redis://localhost:0", "1 to 65535"),
        ("redis://localhost:65536", "1 to 65535"),
        ("redis://hunter2@localhost", ":PASSWORD@HOST"),
        ("redis://:hunter2/x@localhost", "percent-encode"),
        ("redis://localhost/hunter2", "must be a number"),
        ("redis://localhost,localhost", "redis+sentinel://"),
        ("redis://localhost?password=hunter2", "takes no options"),
        ("redis://localhost?ssl_ca_certs=/ca.pem", "takes no options"),
        ("rediss://localhost?ssl_cert_reqs=none", "only ssl_ca_certs"),
        ("rediss://localhost?ssl_strict=hunter2", "takes yes or no"),
        ("rediss://localhost?ssl_keyfile=/key.pem", "needs ssl_certfile"),
        ("redis+sentinel://:hunter2@localhost", "name the service"),
        ("redis+sentinel://localhost:1/main?sentinel_password=a@hunter2", "percent-encode"),
    ],
)
async def test_a_bad_url_gets_advice_without_its_password(url, advice):
    line = await refusal(url)
    assert advice in line
    assert "hunter2" not in line


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text("@:/?#%&=,[] a1\n", max_size=4), st.text("@:/?#%&=,[] a1", max_size=4))
def test_no_punctuation_brings_a_password_into_a_description(before, after):
    for scheme in ("redis", "redis+sentinel"):
        assert "hunter2" not in describe_store(f"{scheme}://:{before}hunter2{after}@localhost/0")
