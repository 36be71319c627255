import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.rules.document import read_rules
from scorekeeper.rules.game import Game, Record, Side
from scorekeeper.rules.guide.customs import _BY_PRESET, _EVERY
from scorekeeper.rules.guide.search import look_up
from scorekeeper.rules.guide.table import Table, table_of
from scorekeeper.rules.guide.topics import write_topic, write_topics
from scorekeeper.rules.melds import fault
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.scoring import itemise
from scorekeeper.rules.sheet import books_needed
from tests.samples import rules_documents

SIDES = (Side("Us"), Side("Them"))
FIGURE = r"(−?\d+(?:,\d{3})*)"


def text(document, topic):
    return write_topic(Table(read_rules(document)), topic).text


def number(figure):
    return int(figure.replace(",", "").replace("−", "-"))


def game_after(rules, scores):
    records = {
        (round_number, side): Record(1, {"total": score})
        for round_number, pair in enumerate(scores, 1)
        for side, score in enumerate(pair)
    }
    return Game(rules, SIDES, records)


def points_by_the_words(line, count, has_other):
    """What a player would write down after reading the line."""
    if not has_other and (instead := re.search(f"each counts {FIGURE} instead", line)):
        return count * number(instead[1])
    extras = re.findall(rf"Reaching (\d+) adds {FIGURE}", line)
    each = number(re.search(f": {FIGURE}", line)[1])
    return count * each + sum(number(extra) for reached, extra in extras if count >= int(reached))


@given(rules_documents(), st.integers(1, 7), st.integers(1, 9), st.booleans())
def test_scoring_by_the_words_gives_the_real_score(document, round_number, count, has_other):
    rules = read_rules(document)
    round_number = min(round_number, rules.last_round)
    lines = write_topic(Table(rules, round=round_number), "scoring").lines
    for key, line in rules.lines.items():
        [words] = [words for words in lines if words.startswith(f"{line.label}:")]
        entry = {key: count} | ({line.without.line: 1} if line.without and has_other else {})
        assert points_by_the_words(words, count, has_other) == itemise(rules, round_number, entry)[key]


@given(rules_documents(), st.lists(st.tuples(*[st.integers(-900, 2500)] * 2), max_size=3))
def test_the_minimum_and_the_books_are_this_rounds(document, scores):
    game = game_after(read_rules(document), scores)
    topics = {topic.id: topic for topic in write_topics(table_of(game))}
    if game.finished:
        assert topics["minimum_meld"].lines[0].startswith("The minimum to open")
        return
    round_number, *figures = map(number, re.findall(FIGURE, topics["minimum_meld"].lines[0]))
    minimums = [game.minimum(game.round, side) for side in (0, 1)]
    assert round_number == game.round
    assert figures == minimums if game.rules.minimum_meld_by_score else (figures or [0]) * 2 == minimums
    assert topics["going_out"].lines[0].endswith(f": {books_needed(game.rules, game.round)}.")


@given(rules_documents(), st.integers(1, 7), st.integers(-500, 4000))
def test_reading_the_ladder_gives_the_real_minimum(document, round_number, total):
    rules = read_rules(document)
    round_number = min(round_number, rules.last_round)
    ladder = write_topic(Table(rules), "minimum_meld").lines[0]
    figures = list(map(number, re.findall(FIGURE, ladder)))
    if "your total" in ladder:
        steps = re.findall(f"{FIGURE} from {FIGURE}", ladder)
        read = [figures[0], *(number(minimum) for minimum, start in steps if total >= number(start))][-1]
    else:
        step = figures.pop() if "more each round" in ladder else 0
        read = figures[:round_number][-1] + step * max(0, round_number - len(figures))
    assert read == rules.minimum(round_number, total)


@given(rules_documents(), st.integers(3, 10))
def test_the_wilds_allowed_are_what_the_checker_takes(document, size):
    rules = read_rules(document)
    size = min(size, rules.max_meld_size or size)
    words = write_topic(Table(rules), "wilds").lines[0].replace("none", "0").replace("any meld", "3")
    steps = re.findall(r"(\d) in (?:a meld of )?(\d+)", words)
    most = [int(most) for most, start in steps if size >= int(start)][-1]
    assert fault(rules, size - most, most) is None
    assert most + 1 == size or fault(rules, size - most - 1, most + 1)


def test_a_round_to_come_has_no_figure_when_minimums_go_by_score():
    rules = read_rules({"based_on": "classic", "minimum_meld_by_score": [[0, 50], [2500, 90]]})
    table = table_of(game_after(rules, [(3000, 100)]))
    assert look_up(table, "minimum")[0].lines[0] == "Round 2: you need 90 for Us and 50 for Them."
    assert look_up(table, "open in round 1")[0].lines[0] == "Round 1: you need 50 for Us and 50 for Them."
    assert look_up(table, "open in round 3")[0].lines[0].endswith("50 below 2,500; 90 from 2,500.")


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_shows_all_of_its_customs(preset):
    game = Game(PRESETS[preset].rules, (Side("Us", ("Ann", "Bo")), Side("Them")))
    for by_topic in (*_BY_PRESET[preset], _EVERY):
        for topic, customs in by_topic.items():
            assert all(custom.text in write_topic(table_of(game), topic).text for custom in customs)


@pytest.mark.parametrize(
    ("preset", "change", "topic", "words"),
    [
        ("red-black", {"lines": {"red_threes_held": {"points": -300}}}, "red_threes", "500"),
        ("red-black", {"discards_taken": None}, "discard_pile", "five"),
        ("red-black", {"card_values": {"8": 5}}, "card_values", "Unclear"),
        ("remastered-teams", {"opening_books": "cards"}, "minimum_meld", "literally"),
        ("remastered-teams", {"max_wilds": [2]}, "wilds", "seventh card"),
        ("remastered-teams", {"dealer": True}, "deal", "highest card"),
        ("remastered-teams", {"side_size": 1}, "going_out", "artner"),
        ("classic", {"lines": {"red_threes_played": None}}, "red_threes", "down"),
        ("classic", {"lines": {"wild_books": None}}, "table_layout", "joker"),
    ],
)
def test_a_custom_goes_when_its_value_changes(preset, change, topic, words):
    assert words in text({"based_on": preset, "rounds": 5}, topic)
    assert words not in text({"based_on": preset} | change, topic)


def test_rules_with_no_lines_promise_no_points():
    document = {"based_on": "classic", "lines": dict.fromkeys(PRESETS["classic"].rules.lines)}
    whole = " ".join(topic.text for topic in write_topics(Table(read_rules(document))))
    assert "no bonus for going out" in whole
    assert not re.search(r"\d each", whole)


def test_the_deal_is_for_this_games_players():
    sides = (Side("Us", ("Ann", "Bo", "Cy")), Side("Them", ("Di", "Ed", "Flo")))
    deal = write_topic(
        Table(PRESETS["red-black"].rules, Game(PRESETS["red-black"].rules, sides), 2), "deal"
    ).text
    assert "6 decks for your 6 players" in deal
    assert "Round 2: Di deals." in deal


@pytest.mark.parametrize(("preset", "legal"), [("classic", True), ("red-black", False)])
def test_pictures_are_judged_by_these_rules(preset, legal):
    examples = write_topic(Table(PRESETS[preset].rules), "wilds").examples
    assert [example.fault is None for example in examples] == [True, False, False, legal]
