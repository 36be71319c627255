"""An uploaded file, opened into its worksheets."""

import re

from scorekeeper.spreadsheets.delimited import read_delimited
from scorekeeper.spreadsheets.encoding import ENCODINGS, decode
from scorekeeper.spreadsheets.faults import fault, listed
from scorekeeper.spreadsheets.grid import Worksheet, check_bytes
from scorekeeper.spreadsheets.review import Review
from scorekeeper.spreadsheets.workbook import read_workbook

_OTHER_KINDS = {
    (b"\xd0\xcf\x11\xe0",): "an old Excel file (.xls), or one with a password",
    (b"%PDF",): "a PDF",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8"): "a picture",
    (b"{\\rtf",): "a formatted document",
}
_MARKUP = re.compile(r"\s*(<(\?xml|!doctype|html|table|meta)|[\[{]\s*[\[{\"])", re.IGNORECASE)


def open_upload(data: bytes, review: Review) -> list[Worksheet]:
    """The kind of file is told from its content. Raises Invalid or TooLarge."""
    check_bytes(len(data))
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return read_workbook(data)
    for starts, kind in _OTHER_KINDS.items():
        if data.startswith(starts):
            raise fault(f"This is {kind}. Save the list as XLSX or CSV and try again.")
    text, review.encoding = decode(data, review.choices.encoding)
    if _MARKUP.match(text):
        raise fault("This is a web page or a program's data. Save the list as XLSX or CSV and try again.")
    worksheets = read_delimited(text)
    if review.encoding:
        name = ENCODINGS.get(review.encoding, review.encoding)
        message = f"This file does not say how its letters are stored. It is read as {name}."
        if accented := _accented_cells(worksheets):
            message += f" If these are spelt wrongly, name another encoding: {listed(accented)}."
        review.warn(message, "encoding")
    return worksheets


def _accented_cells(worksheets: list[Worksheet]) -> list[str]:
    cells = []
    for worksheet in worksheets:
        for row in worksheet:
            cells += [cell for cell in row.cells if not cell.isascii()]
    return list(dict.fromkeys(cells))
