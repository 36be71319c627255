"""Reads the tabs of an XLSX file as rows of text."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import closing
from datetime import date
from typing import Any

from scorekeeper.errors import Refused
from scorekeeper.spreadsheets.files.grid import (
    UNCALCULATED,
    Grid,
    Row,
    Tab,
    check_columns,
    check_rows,
    file_error,
    tidy,
    too_large,
)

MAX_UNZIPPED = 20 * 1024 * 1024
MAX_TABS = 100
_MAX_CELLS = 5_000_000  # blank ones too: a few bytes can place a cell far down or far to the right

_Address = tuple[int, int, int]  # a tab, a line and a column

_DAMAGED = "This workbook is damaged. Open it in your spreadsheet program and save it again."


def read_workbook(data: bytes) -> Grid:
    """Raises Invalid or TooLarge. Its time and memory have no bound, so it is called in the worker."""
    try:
        _check_zip(data)
        return Grid(_read_tabs(io.BytesIO(data)))
    except Refused:
        raise
    except Exception as error:  # on a broken file, zipfile and openpyxl raise nearly anything
        raise file_error(_DAMAGED) from error


def _check_zip(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        sizes = {part.filename: part.file_size for part in archive.infolist()}
    if "xl/workbook.xml" not in sizes:
        kind = "an OpenDocument file (.ods)" if "mimetype" in sizes else "not an XLSX workbook"
        raise file_error(f"This is {kind}. Save it as XLSX or CSV and try again.")
    if sum(sizes.values()) > MAX_UNZIPPED:
        raise too_large(f"more than {MAX_UNZIPPED // 2**20} MB once unzipped")


def _read_tabs(file: io.BytesIO) -> list[Tab]:
    # openpyxl gives a cell's formula or its saved result, never both.
    tabs, formulas = _read_cells(file, set())
    return _read_cells(file, formulas)[0] if formulas else tabs


def _read_cells(file: io.BytesIO, formulas: set[_Address]) -> tuple[list[Tab], set[_Address]]:
    """Returns the tabs and where their formulas are. Given those, it reads their saved results instead."""
    tabs: dict[int, Tab] = {}
    found: set[_Address] = set()
    row_count = text_size = 0
    for tab, row_title, line, cells in _rows(file, results=bool(formulas)):
        texts = []
        for index, cell in enumerate(cells):
            if cell.data_type == "f":
                found.add((tab.number, line, index))
            if cell.value is None:
                has_no_result = cell.data_type == "n" and (tab.number, line, index) in formulas
                texts.append(UNCALCULATED if has_no_result else "")
            else:
                text_size += len(str(cell.value))
                texts.append(_text(cell.value))
        while texts and not texts[-1]:
            texts.pop()
        if texts:
            tabs.setdefault(tab.number, tab).rows.append(Row(tab.number, row_title, line, tuple(texts)))
            row_count += 1
        check_rows(row_count)
        check_columns(len(texts))
        if text_size > MAX_UNZIPPED:  # XML can swell as it is read
            raise too_large("too much text")
    return list(tabs.values()), found


def _rows(file: io.BytesIO, *, results: bool) -> Iterator[tuple[Tab, str, int, tuple[Any, ...]]]:
    """Yields each row's tab, the title that its messages give, its line number and its cells."""
    # Imported here because most servers never need it, and it takes memory.
    from openpyxl import load_workbook

    with closing(load_workbook(file, read_only=True, data_only=results, keep_links=False)) as workbook:
        sheets: list[Any] = workbook.worksheets
        if len(sheets) > MAX_TABS:
            raise too_large(f"more than {MAX_TABS} tabs")
        cell_count = 0
        for number, sheet in enumerate(sheets, start=1):
            tab = Tab(number, tidy(sheet.title), [], hidden=sheet.sheet_state != "visible")
            sheet.reset_dimensions()  # some programs state too few rows
            for line, cells in enumerate(sheet.iter_rows(), start=1):
                cell_count += len(cells) + 1
                if cell_count > _MAX_CELLS:
                    raise too_large("too many cells")
                yield tab, tab.title if len(sheets) > 1 else "", line, cells


def _text(value: object) -> str:
    if isinstance(value, date):
        return value.isoformat()[:10]
    if isinstance(value, float):
        text = f"{value:.15g}"
        # The number 1.234 must not pass for 1,234 written with a point.
        return f"{text}0" if re.search(r"\.\d{3}$", text) else text
    return tidy(str(value))
