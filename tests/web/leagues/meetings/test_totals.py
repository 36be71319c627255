import pytest

from tests.helpers.calls import play
from tests.helpers.leagues import DAY, Club, hidden_fields, people, problems

pytestmark = pytest.mark.both_databases

TOTALS = f"/meetings/{DAY}/totals"


@pytest.fixture
def club(client):
    club = Club(client, people(8))
    club.tables = club.seat()[0]["tables"]
    return club


def send(club, screen, *totals):
    fields = hidden_fields(screen)
    return club.post(
        TOTALS, fields | {f"total-{t}": texts for t, texts in zip(fields["table"], totals, strict=True)}
    )


def stored(club):
    return [table.totals if table.finished else None for table in club.meeting().tables]


def test_totals_are_typed_and_corrected(club):
    screen = club.get(TOTALS)
    for _ in range(2):
        assert send(club, screen, ["7,250", "-340"], ["", ""]).status_code == 303
    assert stored(club) == [[7250, -340], None]
    send(club, club.get(TOTALS), ["7,250", "340"], ["0", "12345"])
    assert stored(club) == [[7250, 340], [0, 12345]]


@pytest.mark.parametrize("bad", ["", "12x", "1.5", "99999999"])
def test_one_bad_total_saves_nothing_and_keeps_what_was_typed(club, bad):
    response = send(club, club.get(TOTALS), ["7250", "6100"], ["500", bad])
    assert response.status_code == 422 and stored(club) == [None, None]
    assert 'value="7250"' in response.text and response.text.count('aria-invalid="true"') == 1


def test_typing_does_not_overwrite_a_phone_unless_told_twice(client, club):
    screen = club.get(TOTALS)
    play(client, club.tables[0]["key"], *[(1000, 500)] * 4)
    # A slip on the way must not use up the warning.
    screen = send(club, screen, ["1", "2"], ["3", "x"])
    screen = send(club, screen, ["1", "2"], ["3", "4"])
    assert screen.status_code == 409 and "4,000 to 2,000" in problems(screen)
    assert stored(club) == [[4000, 2000], None]
    send(club, screen, ["1", "2"], ["3", "4"])
    assert stored(club) == [[1, 2], [3, 4]]


def test_an_untouched_table_keeps_what_a_phone_saved_meanwhile(club):
    club.finish(club.tables[0], 1000, -5)
    screen = club.get(TOTALS)
    club.finish(club.tables[0], 2000, 5)
    assert send(club, screen, ["1,000", "−5"], ["3", "4"]).status_code == 303
    assert stored(club) == [[2000, 5], [3, 4]]


@pytest.mark.parametrize("setting", [True, False])
def test_the_organiser_decides_whether_a_game_ended_early_counts(client, setting):
    club = Club(client, people(8), count_ended_early=setting)
    played, unplayed = club.seat()[0]["tables"]
    play(client, played["key"], (900, 100))
    for table in (played, unplayed):
        client.post(f"/api/v1/games/{table['key']}/end")

    def counted():
        return sum(row["games"] for row in club.json["standings"]) // 4

    assert counted() == setting
    club.change(
        f"/meetings/{DAY}/games/1/tables/1/count", club.seated(1, 1), counts="no" if setting else "yes"
    )
    assert counted() == (not setting)


def test_the_standings_page_follows_every_kind_of_change(club):
    winner = club.tables[0]["sides"][0][0]
    assert "first game is finished" in club.get().text
    club.finish(club.tables[0], 7250, 5)
    assert "7,250" in club.get().text
    club.finish(club.tables[0], 7255, 5)
    assert "7,255" in club.get().text
    club.change(f"/players/{club.ids[winner]}/edit", name="Renamed")
    assert "Renamed" in club.get().text
    club.change(f"/meetings/{DAY}/games/1/tables/1/count", club.seated(1, 1), counts="no")
    assert "7,255" not in club.get().text


def test_emptied_boxes_take_back_totals_but_not_rounds(client):
    club = Club(client, people(8))
    on_paper, on_a_phone = club.seat()[0]["tables"]
    club.finish(on_paper, 500, 400)
    play(client, on_a_phone["key"], *[(100, 50)] * 4)
    path = f"/meetings/{DAY}/totals"
    first, second = (f"total-{table.id}" for table in club.meeting().tables)
    form = hidden_fields(club.get(path)) | {first: ["", ""]}
    assert "round by round" in problems(club.post(path, form | {second: ["", ""]}))
    assert not club.meeting().unfinished
    club.change(path, form | {second: ["400", "200"]})
    assert [table.started for table in club.meeting().tables] == [False, True]


@pytest.mark.parametrize(
    ("typed", "doubt", "meant"),
    [
        (["7250-6100", "6100"], "“7250-6100” comes to 1,150", [1150, 6100]),
        (["72,500", "61,000"], "72,500 is unusually large", [72500, 61000]),
        (["31,500", "3,100"], "31,500 is unusually large", [31500, 3100]),
    ],
)
def test_an_unlikely_total_is_asked_about_once(club, typed, doubt, meant):
    asked = send(club, club.get(TOTALS), ["", ""], typed)
    assert f"Game 1, table 2, {' & '.join(club.tables[1]['sides'][0])}: {doubt}" in problems(asked)
    assert send(club, asked, ["", ""], ["99,000", "5"]).status_code == 422 and stored(club) == [None, None]
    assert send(club, asked, ["", ""], typed).status_code == 303 and stored(club) == [None, meant]


def test_an_error_names_its_table_and_leads_to_its_box(club):
    refused = send(club, club.get(TOTALS), ["", ""], ["500", "6o0"])
    box = f"total-{club.meeting().tables[1].id}-1"
    assert f'<a href="#{box}">Game 1, table 2, ' in refused.text and f'<input id="{box}"' in refused.text


def test_totals_for_a_table_that_is_gone_save_nothing(club):
    screen = club.get(TOTALS)
    club.change(f"/meetings/{DAY}/games/1/tables/1/remove", club.seated(1, 1))
    refused = send(club, screen, ["1", "2"], ["3", "4"])
    assert "tables have changed" in problems(refused) and 'value="4"' in refused.text
    assert stored(club) == [None]
