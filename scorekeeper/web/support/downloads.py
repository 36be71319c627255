"""Sends a file to download, under a safe name made from whatever people typed."""

import re
import unicodedata
from io import BytesIO

from flask import Response, send_file

# Not from `mimetypes`, whose answers on Windows come from the registry.
_TYPES = {
    "csv": "text/csv",
    "json": "application/json",
    "pdf": "application/pdf",
    "png": "image/png",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
_MAX_NAME_LENGTH = 60  # letters; at four bytes each, still within every file system's 255


def download(content: bytes, title: str, suffix: str) -> Response:
    """Returns the file as a response, named with the title's letters and digits."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFC", title))
    name = "-".join(words)[:_MAX_NAME_LENGTH].strip("-") or "scorekeeper"
    response = send_file(
        BytesIO(content),
        mimetype=_TYPES[suffix],
        as_attachment=suffix != "pdf",  # a PDF opens in the browser
        download_name=f"{name}.{suffix}",
        conditional=False,
    )
    response.cache_control.private = True
    response.direct_passthrough = False  # it is in memory, so it may be read like any other answer
    return response
