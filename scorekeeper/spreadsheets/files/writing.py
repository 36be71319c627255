"""Rows written as CSV and XLSX files, in which people's text never runs as a formula."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from decimal import Decimal

Cell = str | int | float | Decimal | date | None
Rows = Iterable[Sequence[Cell]]

# Apostrophes count as part of the start, so that adding one can always be undone.
_FORMULA_START = re.compile(r"'*(?:[\t\r\n]|\s*[=+\-@＝＋－＠])")
_NARROWEST, _WIDEST = 8, 50


def write_csv(rows: Rows) -> bytes:
    """UTF-8 with the byte-order mark that Excel needs. Pass numbers as numbers: "-5" is text."""
    file = io.StringIO()
    csv.writer(file).writerows([_guard(cell) for cell in row] for row in rows)
    return file.getvalue().encode("utf-8-sig")


def _guard(cell: Cell) -> Cell:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA_START.match(cell) else cell


def unguard(text: str) -> str:
    """A CSV cell without the apostrophe that keeps it from being a formula."""
    return text[1:] if text.startswith("'") and _FORMULA_START.match(text) else text


def write_xlsx(sheets: Mapping[str, Rows]) -> bytes:
    """A workbook with a sheet for each title. The first row of each is its header."""
    # Imported here because most servers never need it, and it takes memory.
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    workbook = Workbook(write_only=True)
    for title, rows in sheets.items():
        table = list(rows)
        sheet = workbook.create_sheet(title)
        sheet.freeze_panes = "A2"
        for column, width in _widths(table).items():
            sheet.column_dimensions[get_column_letter(column)].width = width
        for index, row in enumerate(table):
            cells = [WriteOnlyCell(sheet) for _ in row]
            for cell, value in zip(cells, row, strict=True):
                cell.value = None if value == "" else value
                if cell.data_type in ("f", "e"):  # openpyxl took the text for a formula or an error
                    cell.data_type = "s"
                    cell.quotePrefix = True
                if index == 0:
                    cell.font = Font(name="Calibri", size=11, bold=True)
            sheet.append(cells)
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


def _widths(table: list[Sequence[Cell]]) -> dict[int, int]:
    widths: dict[int, int] = {}
    for row in table:
        for column, value in enumerate(row, start=1):
            widths[column] = min(max(widths.get(column, _NARROWEST), len(str(value)) + 2), _WIDEST)
    return widths
