"""File names for downloads, made from whatever people typed."""

import re
import unicodedata
from urllib.parse import quote

from flask import Response

_LONGEST = 60  # letters; at four bytes each, still within every file system's 255


def named(response: Response, title: str, suffix: str, disposition: str = "attachment") -> Response:
    """Keeps letters and digits only, with a plain ASCII name beside it for older programs."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFC", title))
    name = "-".join(words)[:_LONGEST].strip("-") or "scorekeeper"
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    plain = "-".join(re.findall(r"[A-Za-z0-9]+", letters)) or "scorekeeper"
    header = f'{disposition}; filename="{plain}.{suffix}"'
    if plain != name:
        header += f"; filename*=UTF-8''{quote(name)}.{suffix}"
    response.headers["Content-Disposition"] = header
    return response
