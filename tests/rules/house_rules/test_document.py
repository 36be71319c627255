import json
from pathlib import Path

import pytest
from hypothesis import given

from scorekeeper.errors import Invalid
from scorekeeper.rules.house_rules.document import parse_rules, rules_document
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.ruleset import Line, Rules
from tests.helpers.samples import rules_documents


@given(rules_documents())
def test_written_rules_read_back_the_same(document):
    rules = parse_rules(document)
    assert parse_rules(json.loads(json.dumps(rules_document(rules)))) == rules


@pytest.mark.parametrize("preset", PRESETS)
def test_an_empty_patch_is_the_preset(preset):
    assert parse_rules({"based_on": preset}) == parse_rules(preset)


@pytest.mark.parametrize(
    ("patch", "field"),
    [
        ({"based_on": "bridge"}, "based_on"),
        ({"roudns": 3}, "roudns"),
        ({"roudns": None}, "roudns"),
        ({"rounds": None}, "rounds"),
        ({"rounds": 31}, "rounds"),
        ({"rounds": True}, "rounds"),
        ({"minimum_meld": []}, "minimum_meld"),
        ({"minimum_meld": None}, "minimum_meld"),
        ({"minimum_meld_by_score": [[100, 50], [0, 90]]}, "minimum_meld_by_score"),
        ({"card_values": {"3": 5}}, "card_values.3"),
        ({"card_values": {"K": None}}, "card_values.K"),
        ({"max_wilds": [3]}, "max_wilds"),
        ({"max_meld_size": 6}, "max_meld_size"),
        ({"wild_melds": "never"}, "lines.wild_books.to_go_out"),
        ({"draw_count": 0}, "draw_count.0"),
        ({"wild_blocks_pile": "yes"}, "wild_blocks_pile"),
        ({"deal_by_players": {"2": {"decks": 3}}}, "deal_by_players.2"),
        ({"deal_by_players": {"6": {}}}, "deal_by_players.6"),
        ({"deal_by_players": {"6": {"deks": None}}}, "deal_by_players.6.deks"),
        ({"deal_by_players": {"6": {"knee_size": 9}}}, "deal_by_players.6.knee_size"),
        ({"discard_ban": {"rank": "3"}}, "discard_ban.rank"),
        ({"discard_ban": {"rank": "7", "until": None}}, "discard_ban.until"),
        ({"take_with_wild": True, "max_wilds": [0, 1]}, "take_with_wild"),
        ({"lines": {"went_out": {"rank": "7"}}}, "lines.went_out.rank"),
        ({"lines": {"clean_books": {"rank": "7"}}}, "lines.clean_books.rank"),
        ({"lines": {"clean_books": {"takes_wilds": False}}}, "lines.clean_books.takes_wilds"),
        ({"based_on": "knee", "lines": {"fives_books": {"rank": "7"}}}, "lines.fives_books.rank"),
        ({"based_on": "knee", "lines": {"fives_books": {"rank": "2"}}}, "lines.fives_books.rank"),
        ({"name": "x" * 101}, "name"),
        ({"lines": {"wild_boks": None}}, "lines.wild_boks"),
        ({"lines": {"runs": {"kind": "book", "points": 5}}}, "lines.runs.label"),
        ({"lines": {"total": {"label": "T", "kind": "book", "points": 5}}}, "lines.total"),
        ({"lines": {"went_out": {"points": "5"}}}, "lines.went_out.points.0"),
        ({"lines": {"went_out": {"to_go_out": 1}}}, "lines.went_out.to_go_out"),
        ({"lines": {"red_threes_held": {"points": 100}}}, "lines.red_threes_held.points"),
        ({"lines": {"went_out": {"without": {"line": "runs", "points": 0}}}}, "lines.went_out.without.line"),
    ],
)
def test_a_wrong_document_names_the_field(patch, field):
    with pytest.raises(Invalid) as refusal:
        parse_rules({"based_on": "classic"} | patch)
    assert [error.field for error in refusal.value.errors] == [field]


def test_the_manual_has_every_key_and_a_sound_example():
    manual = (Path(__file__).parents[3] / "docs" / "rules.md").read_text(encoding="utf-8")
    assert [key for key in (*Rules.model_fields, *Line.model_fields) if f"`{key}`" not in manual] == []
    assert parse_rules(json.loads(manual.split("```json")[1].split("```")[0])).target_score == 12000
