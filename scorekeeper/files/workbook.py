"""The visible sheets of an XLSX file, as rows of text."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import closing
from datetime import date
from typing import Any

from scorekeeper.files.grid import UNCALCULATED, Row, Sheet, check_shape, fault, tidy, too_large
from scorekeeper.rules.problems import Refused

MAX_UNZIPPED = 20 * 1024 * 1024
MAX_SHEETS = 100
_MAX_CELLS = 5_000_000  # blank ones too: a few bytes can place a cell far down or far to the right
_MAX_TAGS = 200_000  # in one row, or in one part that openpyxl holds whole

_DAMAGED = "This workbook is damaged. Open it in your spreadsheet program and save it again."


def read_workbook(data: bytes) -> list[Sheet]:
    try:
        return _read_sheets(_unzipped(data))
    except Refused:
        raise
    except Exception as error:  # on a broken file, zipfile and openpyxl raise nearly anything
        raise fault(_DAMAGED) from error


def _unzipped(data: bytes) -> io.BytesIO:
    """A copy without compression, so that openpyxl meets only what was measured here."""
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(copy, "w") as target:
        parts = {part.filename: part for part in source.infolist()}
        if "xl/workbook.xml" not in parts:
            kind = "an OpenDocument file (.ods)" if "mimetype" in parts else "not an XLSX workbook"
            raise fault(f"This is {kind}. Save it as XLSX or CSV and try again.")
        if sum(part.file_size for part in parts.values()) > MAX_UNZIPPED:
            raise too_large(f"more than {MAX_UNZIPPED // 2**20} MB once unzipped")
        for name, part in parts.items():
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise fault(_DAMAGED)
            with source.open(part) as file:
                content = file.read(part.file_size)
            _check_xml(content)
            target.writestr(name, content)
    return copy


def _check_xml(content: bytes) -> None:
    if b"<!ENTITY" in content.replace(b"\0", b""):  # entities could swell past every limit
        raise fault(_DAMAGED)
    if any(piece.count(b"<") > _MAX_TAGS for piece in re.split(rb"row>|si>", content)):
        raise too_large("too many cells or styles")


def _read_sheets(file: io.BytesIO) -> list[Sheet]:
    sheets: dict[str, Sheet] = {}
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


def _keep(sheets: dict[str, Sheet], title: str, line: int, texts: list[str]) -> None:
    while texts and not texts[-1]:
        texts.pop()
    if texts:
        sheets.setdefault(title, []).append(Row(title, line, tuple(texts)))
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
