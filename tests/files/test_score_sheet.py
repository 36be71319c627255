import pytest

from scorekeeper.files.score_sheet import short_name
from scorekeeper.rules.game import Side


@pytest.mark.parametrize(
    ("name", "short"),
    [
        ("", ""),
        ("Team 1", "Team 1"),
        ("The Aces", "Aces"),
        ("Bob Smith & Gene Price", "Bob"),
        ("Ann, Bo & Cy", "Ann"),
        ("Wolfeschlegelstein", "Wolfe…"),
    ],
)
def test_a_column_is_headed_by_a_whole_word_where_one_fits(name, short):
    assert short_name(Side(name)) == short
