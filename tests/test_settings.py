import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from scorekeeper.errors import Invalid
from scorekeeper.settings import Settings


def test_those_who_start_together_share_one_secret(tmp_path):
    gate = threading.Barrier(8)

    def start(instance):
        gate.wait(30)
        return Settings(instance).secret()

    secrets = set()
    with ThreadPoolExecutor(8) as pool:
        for attempt in range(30):
            (instance := tmp_path / str(attempt)).mkdir()
            [secret] = {*pool.map(start, [instance] * 8), Settings(instance).secret()}
            secrets.add(secret)
    assert len(secrets) == 30


def test_an_empty_secret_left_by_a_crash_is_filled(tmp_path):
    (tmp_path / "secret").touch()
    assert len(Settings(tmp_path).secret()) == 64


@pytest.mark.parametrize(
    ("url", "prefix"),
    [("https://example.org/", ""), ("http://[::1]:8000", ""), (" https://example.org/a/b/ ", "/a/b")],
)
def test_the_prefix_is_the_public_urls_path(monkeypatch, url, prefix):
    monkeypatch.setenv("SCOREKEEPER_PUBLIC_URL", url)
    assert Settings.from_environment().prefix == prefix


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("SCOREKEEPER_PUBLIC_URL", "example.org"),
        ("SCOREKEEPER_PUBLIC_URL", "https://example.org/?page=1"),
        ("SCOREKEEPER_TRUSTED_PROXY", "yes"),
        ("SCOREKEEPER_HOST_PAGE", "never"),
    ],
)
def test_a_wrong_setting_is_named(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(Invalid, match=name):
        Settings.from_environment()
