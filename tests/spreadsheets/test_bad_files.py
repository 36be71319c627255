import io
import zipfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.errors import Invalid, Refused, TooLarge
from scorekeeper.spreadsheets.files.writing import write_xlsx
from scorekeeper.spreadsheets.roster import read_pasted_roster
from scorekeeper.text.names import parse_name
from tests.helpers.sheets import stored_games, stored_roster

SAMPLES = sorted((Path(__file__).parents[1] / "cases" / "files").rglob("*.[ctx]*"))
WORKBOOK = write_xlsx({"A": [["Name"], ["Ann"], [7]]})
SEVEN = b'<c r="A3" t="n"><v>7</v></c>'
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=200)


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def edited(old, new):
    with zipfile.ZipFile(io.BytesIO(WORKBOOK)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    assert any(old in content for content in parts.values())
    return zipped({name: content.replace(old, new) for name, content in parts.items()})


def test_a_formula_gives_its_saved_result():
    assert stored_roster(edited(SEVEN, b'<c r="A3" t="str"><f>B1</f><v>Bo</v></c>')) == ["Ann", "Bo"]
    assert stored_roster(edited(SEVEN, b'<c r="A3" t="str"><f>B1</f><v></v></c>')) == ["Ann"]


BAD = {
    "Line 3: A formula here has no saved result": lambda: edited(SEVEN, b'<c r="A3"><f>B1</f><v/></c>'),
    "old Excel": lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
    "OpenDocument": lambda: zipped({"mimetype": "application/vnd.oasis.opendocument.spreadsheet"}),
    "not an XLSX": lambda: zipped({"word/document.xml": ""}),
    "a PDF": lambda: b"%PDF-1.7",
    "web page": lambda: b"<html><table>",
    "is damaged": lambda: WORKBOOK[:-100],
}
LARGE = {
    "2 MB": lambda: b"x" * (2 * 2**20 + 1),
    "100,000 rows": lambda: b"x\n" * 100_001,
    "100 columns": lambda: b"name\nx" + b",x" * 100,
    "once unzipped": lambda: edited(SEVEN, b" " * 21 * 2**20),
    "too many cells": lambda: edited(b"</sheetData>", b'<row><c r="XFD4"/></row>' * 400 + b"</sheetData>"),
}


@pytest.mark.parametrize("message", BAD)
def test_other_kinds_of_file(message):
    with pytest.raises(Invalid, match=message):
        stored_roster(BAD[message]())


@pytest.mark.parametrize("message", LARGE)
def test_limits(message):
    with pytest.raises(TooLarge, match=message):
        stored_roster(LARGE[message]())


def check(data):
    with suppress(Refused):
        assert all(parse_name(name) == name for name in stored_roster(data))
    with suppress(Refused):
        assert all(1 <= len(game.sides) <= 8 for game in stored_games(data))


@seeded
@given(st.sampled_from(SAMPLES), st.integers(0, 6000), st.integers(0, 9), st.binary(max_size=6))
def test_a_damaged_sample_is_read_or_refused(sample, start, length, noise):
    data = sample.read_bytes()
    start %= len(data)
    check(data[:start] + noise + data[start + length :])


CELLS = st.text(max_size=6) | st.text('0123456789²٣/.,-e()" :', max_size=12)


@seeded
@given(st.integers(0, 5), CELLS)
def test_any_cell_is_read_or_refused(column, text):
    cells = ["2027-01-05", "1", "A", "Ann", "1", "5"]
    cells[column] = text
    check(f"date;game;team;player;round;score\n{';'.join(cells)}\n2027-01-05;1;B;Bo;1;5".encode())


@seeded
@given(st.lists(st.sampled_from(["name", "sep=", "\ud800", *'\n\r\t,;"']) | CELLS).map("".join))
def test_any_pasted_text_is_read_or_refused(text):
    try:
        assert read_pasted_roster(text, pairs=False).lines
    except Refused as refusal:
        assert str(refusal).encode()


def test_a_huge_run_of_accents_is_refused():
    with pytest.raises(Invalid, match="far too long"):
        read_pasted_roster("a" + "\u0301\u0323" * 400_000, pairs=False)
