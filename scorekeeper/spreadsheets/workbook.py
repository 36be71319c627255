"""The visible sheets of an XLSX file, as rows of text."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import closing
from datetime import date
from typing import Any

from scorekeeper.errors import Refused
from scorekeeper.spreadsheets.faults import fault
from scorekeeper.spreadsheets.grid import UNCALCULATED, FileRow, Worksheet, check_shape, tidy, too_large

MAX_UNZIPPED = 20 * 1024 * 1024
MAX_SHEETS = 100
_MAX_CELLS = 5_000_000  # blank ones too: a few bytes can place a cell far down or far to the right

_DAMAGED = "This workbook is damaged. Open it in your spreadsheet program and save it again."


def read_workbook(data: bytes) -> list[Worksheet]:
    """Its time and memory have no bound: for an upload, it is called in the worker."""
    try:
        _check_zip(data)
        return _read_sheets(io.BytesIO(data))
    except Refused:
        raise
    except Exception as error:  # on a broken file, zipfile and openpyxl raise nearly anything
        raise fault(_DAMAGED) from error


def _check_zip(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        sizes = {part.filename: part.file_size for part in archive.infolist()}
    if "xl/workbook.xml" not in sizes:
        kind = "an OpenDocument file (.ods)" if "mimetype" in sizes else "not an XLSX workbook"
        raise fault(f"This is {kind}. Save it as XLSX or CSV and try again.")
    if sum(sizes.values()) > MAX_UNZIPPED:
        raise too_large(f"more than {MAX_UNZIPPED // 2**20} MB once unzipped")


def _read_sheets(file: io.BytesIO) -> list[Worksheet]:
    sheets: dict[str, Worksheet] = {}
    formulas = set()
    # openpyxl gives a cell's formula or its saved result, never both.
    for title, line, cells in _rows(file, results=False):
        formulas |= {(title, line, index) for index, cell in enumerate(cells) if cell.data_type == "f"}
        _keep(sheets, title, line, [_text(cell.value) for cell in cells])
    if formulas:
        sheets = {}
        for title, line, cells in _rows(file, results=True):
            texts = [
                UNCALCULATED
                if cell.value is None and cell.data_type == "n" and (title, line, index) in formulas
                else _text(cell.value)
                for index, cell in enumerate(cells)
            ]
            _keep(sheets, title, line, texts)
    return list(sheets.values())


def _keep(sheets: dict[str, Worksheet], title: str, line: int, texts: list[str]) -> None:
    while texts and not texts[-1]:
        texts.pop()
    if texts:
        sheets.setdefault(title, []).append(FileRow(title, line, tuple(texts)))
        check_shape(sum(map(len, sheets.values())), len(texts))


def _rows(file: io.BytesIO, *, results: bool) -> Iterator[tuple[str, int, tuple[Any, ...]]]:
    # Imported here because most servers never need it, and it takes memory.
    from openpyxl import load_workbook

    with closing(load_workbook(file, read_only=True, data_only=results, keep_links=False)) as workbook:
        visible: list[Any] = [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
        if len(visible) > MAX_SHEETS:
            raise too_large(f"more than {MAX_SHEETS} sheets")
        seen = 0
        for sheet in visible:
            sheet.reset_dimensions()  # some programs state too few rows
            for line, cells in enumerate(sheet.iter_rows(), start=1):
                seen += len(cells) + 1
                if seen > _MAX_CELLS:
                    raise too_large("too many cells")
                if cells:
                    yield sheet.title if len(visible) > 1 else "", line, cells


def _text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, date):
        return value.isoformat()[:10]
    if isinstance(value, float):
        text = f"{value:.15g}"
        # The number 1.234 must not pass for 1,234 written with a point.
        return f"{text}0" if re.search(r"\.\d{3}$", text) else text
    return tidy(str(value))
