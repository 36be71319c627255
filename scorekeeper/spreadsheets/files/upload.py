"""Opens an uploaded file into a grid."""

import re
from collections.abc import Callable

from scorekeeper.spreadsheets.files.delimited import read_delimited
from scorekeeper.spreadsheets.files.encoding import decode
from scorekeeper.spreadsheets.files.grid import Grid, check_bytes, file_error
from scorekeeper.spreadsheets.files.workbook import read_workbook

_OTHER_KINDS = {
    (b"\xd0\xcf\x11\xe0",): "an old Excel file (.xls), or one with a password",
    (b"%PDF",): "a PDF",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8"): "a picture",
    (b"{\\rtf",): "a formatted document",
}
_MARKUP = re.compile(r"\s*(<(\?xml|!doctype|html|table|meta)|[\[{]\s*[\[{\"])", re.IGNORECASE)


def open_upload(
    data: bytes,
    encoding: str | None = None,
    separator: str | None = None,
    split: Callable[[str, str | None], Grid] = read_delimited,
) -> Grid:
    """Returns the file's grid. Its kind is told from its content. Raises Invalid or TooLarge."""
    check_bytes(len(data))
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return read_workbook(data)
    for starts, kind in _OTHER_KINDS.items():
        if data.startswith(starts):
            raise file_error(f"This is {kind}. Save it as XLSX or CSV and try again.")
    text, encoding = decode(data, encoding)
    if _MARKUP.match(text):
        raise file_error("This is a web page or a program's data. Save it as XLSX or CSV and try again.")
    return split(text, separator)._replace(encoding=encoding)
