import io
import subprocess
import sys
from datetime import date, datetime

import openpyxl
import pytest

from scorekeeper.spreadsheets.files.writing import write_csv, write_xlsx


def test_csv_has_a_mark_windows_line_ends_and_plain_numbers():
    rows = [["Zoë", "Smith, Jr."], [date(2027, 1, 5), -340, None, 1.5]]
    assert write_csv(rows) == '\ufeffZoë,"Smith, Jr."\r\n2027-01-05,-340,,1.5\r\n'.encode()


@pytest.mark.parametrize("text", ["=1+1", "+1", "-Bo", "@Ann", "\tBo", " =1", "'=1"])
def test_csv_text_never_starts_a_formula(text):
    assert write_csv([[text]]).decode("utf-8-sig") == f"'{text}\r\n"


def test_xlsx_keeps_each_kind_of_cell():
    data = write_xlsx({"A": [["name"], ["=1+1", "#N/A", -340, date(2027, 1, 5), "x" * 30]], "B": []})
    workbook = openpyxl.load_workbook(io.BytesIO(data))
    sheet = workbook["A"]
    assert workbook.sheetnames == ["A", "B"]
    assert [(cell.value, cell.data_type) for cell in sheet[2][:4]] == [
        ("=1+1", "s"),
        ("#N/A", "s"),
        (-340, "n"),
        (datetime(2027, 1, 5), "d"),
    ]
    assert (sheet["A1"].font.b, sheet["A2"].font.b, sheet.freeze_panes) == (True, False, "A2")
    assert sheet.column_dimensions["E"].width > 30


def test_openpyxl_is_not_loaded_until_needed():
    code = "import sys, scorekeeper.importer;print('openpyxl' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
