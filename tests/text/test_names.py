import pytest

from scorekeeper.errors import Invalid
from scorekeeper.text.names import name_key, name_sort_key, parse_name


@pytest.mark.parametrize(
    "typed",
    [
        "\u200eAnn Lee",
        "\u202aAnn Lee\u202c",
        "Ann \u202eLee",
        "\u2068Ann\u2069 \u200b Lee\ufeff",
        "Ann Le\xade",
        "\u200dAnn\u200c Lee\ufe0f",
    ],
)
def test_invisible_marks_make_no_second_name(typed):
    assert parse_name(typed) == "Ann Lee"
    assert name_key(typed) == name_key("Ann Lee")


@pytest.mark.parametrize("name", ["👨\u200d👩\u200d👧", "علی\u200cرضا", "❤\ufe0f\u200d🔥", "1\ufe0f\u20e3"])
def test_joiners_that_shape_a_name_stay(name):
    assert parse_name(name) == name


def test_marks_alone_are_no_name():
    with pytest.raises(Invalid, match="Enter a name"):
        parse_name("\u200f \u3164\u200d")


def test_names_sort_by_their_letters_whatever_the_accent_or_case():
    names = ["ann b", "Ann Lee", "Anna", "Åsa", "Łukasz", "Mia", "Olga", "Øyvind", "Pia", "Zed"]
    assert sorted(set(names), key=name_sort_key) == names
