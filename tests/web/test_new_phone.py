"""Moving to a new phone, and pasting a link on the home page."""

from urllib.parse import quote

import pytest

from scorekeeper.rules.presets import PRESETS
from scorekeeper.store import phone_moves
from scorekeeper.store.house_rules import save_house_rules
from scorekeeper.web.support.device_cookies import MAX_REMEMBERED
from tests.helpers.calls import new_game, post_form
from tests.helpers.families import key_in, played, tap_record, words


@pytest.fixture
def new_phone(app):
    return app.test_client()


@pytest.fixture
def rules(app):
    with app.app_context():
        return save_house_rules(PRESETS["classic"].rules)


def opened(client, role="key"):
    game = new_game(client)
    client.get(f"/games/{game[role]}")
    return game


def cookie_keys(client, kind):
    return client.get_cookie(f"scorekeeper_{kind}").value.split(".")


@pytest.mark.both_databases
def test_one_code_adds_everything_to_what_the_new_phone_has(client, new_phone, rules):
    scored, watched, own = opened(client), opened(client, "watch_key"), opened(new_phone)
    new_phone.get(f"/games/{scored['watch_key']}")
    record = tap_record(client, played(client, "Ann v Bo", 5, 0))
    client.get(f"/rules/{rules}/about")
    code = key_in(post_form(client, "/move"))

    question = new_phone.get(f"/move/{code}")
    assert "Games 2 Family records 1 House rules 1" in words(question)
    assert record not in question.text and not new_phone.get_cookie("scorekeeper_leagues")
    assert question.headers["Cache-Control"] == "no-store"
    for _ in range(2):
        post_form(new_phone, f"/move/{code}")
        assert sorted(cookie_keys(new_phone, "games")) == sorted(
            [scored["key"], watched["watch_key"], own["key"]]
        )
        assert (cookie_keys(new_phone, "leagues"), cookie_keys(new_phone, "rules")) == ([record], [rules])


def test_two_full_phones_keep_the_latest_of_each_and_say_so(client, new_phone):
    old, own = ([new_game(client)["key"] for _ in range(MAX_REMEMBERED)] for _ in range(2))
    client.set_cookie("scorekeeper_games", ".".join(old))
    new_phone.set_cookie("scorekeeper_games", ".".join(own))
    code = key_in(post_form(client, "/move"))
    home = post_form(new_phone, f"/move/{code}", follow_redirects=True)
    assert set(cookie_keys(new_phone, "games")) == {*old[: MAX_REMEMBERED // 2], *own[: MAX_REMEMBERED // 2]}
    assert f"the {MAX_REMEMBERED} oldest are left off" in home.text


def test_a_code_runs_out_or_can_be_stopped(client, new_phone, monkeypatch):
    opened(client)
    stopped, left = (key_in(post_form(client, "/move")) for _ in range(2))
    post_form(client, f"/move/{stopped}/stop")
    assert [new_phone.get(f"/move/{code}").status_code for code in (stopped, left)] == [404, 200]
    later = phone_moves.now_microseconds() + (phone_moves.EXPIRY_MINUTES * 60 + 1) * 1_000_000
    monkeypatch.setattr(phone_moves, "now_microseconds", lambda: later)
    assert post_form(new_phone, f"/move/{left}").status_code == 404
    assert not new_phone.get_cookie("scorekeeper_games")


def test_an_empty_phone_is_told_to_start_on_the_old_one(client):
    assert "On the old phone" in post_form(client, "/move").text


def test_a_pasted_link_opens_however_it_was_sent(client, rules):
    key = opened(client)["key"]
    link = f"http://192.168.1.5:8000/games/{key}"
    for text in (
        link,
        f" {key}\n",
        f"Here it is: <{link}?view=sheet>. Love, Mum",
        link.upper(),
        f"https://mail.example/safe?url={quote(link, safe='')}&data=1",
        f"{link[:-9]}\r\n{link[-9:]} and so on",
        f"{link[:-9]}\u200b{link[-9:]}",
    ):
        assert post_form(client, "/", {"link": text}).location == f"/games/{key}", text
    record = tap_record(client, played(client, "Ann v Bo", 5, 0))
    league = client.post("/api/v1/leagues", json={"name": "Club", "rules": "classic"}).json["watch_key"]
    code = key_in(post_form(client, "/move"))
    for path in (f"/records/{record}", f"/leagues/{league}", f"/rules/{rules}/about", f"/move/{code}"):
        assert post_form(client, "/", {"link": f"cards.example{path}"}).location == path


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "not a whole link"),
        ("https://elsewhere.example/<b>\0", "not a whole link"),
        (f"/games/{'a' * 25}", "not a whole link"),
        (f"/games/{'a' * 26}", "Nothing here has that link"),
    ],
)
def test_a_bad_link_is_explained_on_the_home_page(client, text, said):
    page = post_form(client, "/", {"link": text})
    assert page.status_code == 422 and said in page.text and "example/<b>" not in page.text
