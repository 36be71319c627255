import pytest

from scorekeeper.spreadsheets.files.delimited import read_delimited


def cells(grid):
    return [row.cells for tab in grid.tabs for row in tab.rows]


@pytest.mark.parametrize("text", ["sep=", "sep=\r\n", '"sep="'])
def test_a_stated_separator_that_names_none_is_passed_by(text):
    assert read_delimited(text).tabs == []
    assert cells(read_delimited(f"{text}\nName;Phone")) == [("Name", "Phone")]


@pytest.mark.parametrize(
    ("text", "separator"),
    [
        ("Name,Note\nAnn,rain; late\nBo,cold; early", ","),
        ("Spring\nName, Score\nAnn, 700\nBo, 600", ","),
        ("Name;Score\nLee, Ann;7,250\nWu, Bo;6,100", ";"),
        ("Date\tAnn\tBo\n1/5/27\t7,250\n1/6/27\t5\t6", "\t"),
        ("Ann\nBo", "none"),
    ],
)
def test_marks_inside_cells_are_not_the_separator(text, separator):
    assert read_delimited(text).separator == separator


def test_the_separator_is_found_under_a_title_and_can_be_changed():
    text = "Tuesday club, winter\n\nName;Score\nAnn;7,250\nBo;6,100"
    assert read_delimited(text).separator == ";"
    assert cells(read_delimited(text, ","))[-1] == ("Bo;6", "100")
