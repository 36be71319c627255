import pytest

from scorekeeper.spreadsheets.files.delimited import read_delimited


def cells(grid):
    return [row.cells for tab in grid.tabs for row in tab.rows]


@pytest.mark.parametrize("text", ["sep=", "sep=\r\n", '"sep="'])
def test_a_stated_separator_that_names_none_is_passed_by(text):
    assert read_delimited(text).tabs == []
    assert cells(read_delimited(f"{text}\nName;Phone")) == [("Name", "Phone")]


def test_the_separator_is_found_under_a_title_and_can_be_changed():
    text = "Tuesday club, winter\n\nName;Score\nAnn;7,250\nBo;6,100"
    assert read_delimited(text).separator == ";"
    assert cells(read_delimited(text, ","))[-1] == ("Bo;6", "100")
