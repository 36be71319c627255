import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.rules.short_labels import short_labels


@pytest.mark.parametrize(
    ("names", "width", "labels"),
    [
        (["Us", "Them"], 6, ["Us", "Them"]),
        (["Team Smith", "Team Jones"], 6, ["Smith", "Jones"]),
        (["Team Smith", "Team Jones"], 10, ["Team Smith", "Team Jones"]),
        (["The Olsens", "Parks"], 7, ["Olsens", "Parks"]),
        (["Ann Lee & Bo Wu", "Cy Roy & Di Kay"], 9, ["Ann & Bo", "Cy & Di"]),
        (["Ruth & Walter", "Jean & Tommy"], 7, ["Ruth", "Jean"]),
        (["Grandma Josephine", "Grandma Georgina", "Grandpa Joe"], 9, ["Josephine", "Georgina", "Grandpa"]),
        (["Grandmother", "Grandfather"], 6, ["…moth…", "…fath…"]),
        (["Christopher A", "Christopher B"], 6, ["A", "B"]),
        (["Mary Ann Smith", "Mary"], 5, ["Ann", "Mary"]),
        (["山田さんの家族", "山田さんの友達"], 8, ["山…家族", "山…友達"]),
        (["Pat", "Pat", "Lee"], 6, ["Pat 1", "Pat 2", "Lee"]),
    ],
)
def test_a_label_keeps_what_sets_its_side_apart(names, width, labels):
    assert short_labels(names, width) == labels


NAMES = st.text("aAb 12&…山", min_size=1, max_size=20).map(str.strip).filter(bool)


@given(st.lists(NAMES, min_size=2, max_size=8), st.integers(5, 14))
def test_labels_are_short_and_never_alike(names, width):
    labels = short_labels(names, width)
    assert len({label.casefold() for label in labels}) == len(names)
    assert all(0 < len(label) <= width for label in labels)


def test_no_cut_parts_a_letter_from_its_accent():
    assert short_labels(["e\u0301" * 9, "Bo"], 4)[0] == "e\u0301" * 3 + "…"
