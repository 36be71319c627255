import pytest

from scorekeeper.rules.house_rules.document import parse_rules
from scorekeeper.rules.house_rules.merge import merge_changes


def classic(patch):
    return parse_rules({"based_on": "classic"} | patch)


def clean(**values):
    return {"lines": {"clean_books": values}}


NO_WILD_BOOKS = {"lines": {"wild_books": None}}
NEEDS_WILD_BOOKS = clean(without={"line": "wild_books", "points": 0})


@pytest.mark.parametrize(
    ("mine", "theirs", "merged"),
    [
        ({"hand_size": 15}, {"knee_size": 9}, {"hand_size": 15, "knee_size": 9}),
        ({"discards_taken": None}, NO_WILD_BOOKS, {"discards_taken": None} | NO_WILD_BOOKS),
        (clean(points=600), clean(to_go_out=3), clean(points=600, to_go_out=3)),
        (clean(points=600), clean(points=700), clean(points=600)),
        (NEEDS_WILD_BOOKS, NO_WILD_BOOKS | {"decks": 9}, NEEDS_WILD_BOOKS),
    ],
)
def test_two_changes_are_put_together(mine, theirs, merged):
    assert merge_changes(classic({}), classic(mine), classic(theirs)) == classic(merged)
