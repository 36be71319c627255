import pytest
from hypothesis import given

from scorekeeper.rules.house_rules.document import parse_rules
from scorekeeper.rules.house_rules.unused import as_played, unused_values
from scorekeeper.rules.melds import size_fault
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.ruleset import nth
from tests.helpers.any_rules import any_rules
from tests.helpers.samples import cases

BY_SCORE = {"minimum_meld_by_score": [[0, 50], [5000, 90]]}


@pytest.mark.parametrize(
    ("patch", "field"),
    [
        ({"minimum_meld": [50, 90, 120, 150, 190]}, "minimum_meld"),
        ({"minimum_meld_step": 30}, "minimum_meld_step"),
        (BY_SCORE | {"minimum_meld": 60}, "minimum_meld"),
        (BY_SCORE | {"minimum_meld_step": 30}, "minimum_meld_step"),
        (BY_SCORE | {"target_score": 5000}, "minimum_meld_by_score"),
        (BY_SCORE | {"rounds": 1}, "minimum_meld_by_score"),
        ({"rounds": 2, "draw_count": [2, 3, 4]}, "draw_count"),
        ({"extra_decks": 2}, "extra_decks"),
        ({"max_wilds": [1, 1, 2, 2, 3, 4]}, "max_wilds"),
        ({"lines": {"went_out": {"points": [1, 2, 3, 4, 5]}}}, "lines.went_out.points"),
        ({"lines": {"clean_books": {"to_go_out": [1, 2, 3, 4, 5]}}}, "lines.clean_books.to_go_out"),
        ({"lines": {"went_out": {"extra_at": {"2": 100}}}}, "lines.went_out.extra_at"),
        ({"wild_melds": "never", "lines": {"wild_books": {"to_go_out": 0}}}, "lines.wild_books.points"),
        ({"max_wilds": 0, "lines": {"dirty_books": {"to_go_out": 0}}}, "lines.dirty_books.points"),
    ],
)
def test_a_value_with_no_effect_is_accepted_and_named(patch, field):
    rules = parse_rules({"based_on": "classic"} | patch)
    assert [problem.field for problem in unused_values(rules)] == [field]


def test_nothing_is_said_of_presets_published_house_rules_or_what_a_preset_brought():
    shortened = {"based_on": "remastered-teams", "rounds": 3, "decks": 6}
    for document in [*PRESETS, *(case["rules"] for case in cases("house_rules")), shortened]:
        assert unused_values(parse_rules(document)) == []


@given(any_rules())
def test_rules_as_played_are_the_same_game(rules):
    played = as_played(rules)
    for number in range(1, rules.last_round + 1):
        assert played.minimum(number, 100) == rules.minimum(number, 100)
        assert played.cards_drawn(number) == rules.cards_drawn(number)
        assert played.books_to_go_out(number) == rules.books_to_go_out(number)
        for key, line in rules.lines.items():
            assert nth(played.lines[key].points, number) == nth(line.points, number)
    for count in range(2, 16):
        assert played.decks_for(count) == rules.decks_for(count)
        assert size_fault(played, count, 3) == size_fault(rules, count, 3)
    assert as_played(played) == played
