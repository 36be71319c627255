import pytest

from scorekeeper.spreadsheets.delimited import read_delimited


@pytest.mark.parametrize("text", ["sep=", "sep=\r\n", '"sep="'])
def test_a_stated_separator_that_names_none_is_passed_by(text):
    assert read_delimited(text) == []
    [sheet] = read_delimited(f"{text}\nName;Phone")
    assert [row.cells for row in sheet] == [("Name", "Phone")]
