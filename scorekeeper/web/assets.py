"""Static files and compression, for weak Wi-Fi: few bytes, and none of them twice."""

import gzip
import hashlib
import re
from functools import cache
from pathlib import PurePosixPath
from typing import Any

from flask import Flask, Response, abort, request

from scorekeeper.settings import STATIC

# Not from `mimetypes`: Windows' registry can call a script text/plain, which browsers refuse to run.
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml", ".png": "image/png"}
_COMPRESSED = {"text/html", "text/css", "text/javascript", "application/json", "image/svg+xml"}
_IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w.-]+)";\n', re.MULTILINE)
_INDENT_OR_COMMENT = re.compile(r"^ *(?://.*\n)?", re.MULTILINE)
_WORTH_COMPRESSING = 1_000  # bytes; less fits one packet anyway


@cache
def files() -> dict[str, bytes]:
    paths = sorted(path for path in STATIC.rglob("*") if path.suffix in _TYPES)
    found = {path.relative_to(STATIC).as_posix(): path.read_bytes() for path in paths}
    return found | {"js/game.joined.js": _join_modules("game.js", set()).encode()}


def _join_modules(name: str, seen: set[str]) -> str:
    """A module after all that it imports, as one file: a third fewer bytes, and one round trip for many.

    The modules then share one scope, so a name used twice is a syntax error that any browser test shows.
    """
    if name in seen:
        return ""
    seen.add(name)
    source = (STATIC / "js" / name).read_text(encoding="utf-8")
    imported = "".join(_join_modules(other, seen) for other in _IMPORT.findall(source))
    return imported + _INDENT_OR_COMMENT.sub("", _IMPORT.sub("", source))


@cache
def edition() -> str:
    """Changes with any static file. As a folder in their addresses, it covers the scripts' imports too."""
    return hashlib.sha256(b"".join(files().values())).hexdigest()[:8]


def install(app: Flask) -> None:
    app.add_url_rule("/static/<asked>/<path:filename>", "static", _static)
    app.url_defaults(_add_edition)
    app.after_request(_compress)


def _add_edition(endpoint: str, values: dict[str, Any]) -> None:
    if endpoint == "static":
        values["asked"] = edition()


def _static(asked: str, filename: str) -> Response:
    if filename not in files():
        abort(404)
    response = Response(files()[filename], mimetype=_TYPES[PurePosixPath(filename).suffix])
    if asked == edition():
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
    return response


def _compress(response: Response) -> Response:
    # gzip alone, because browsers offer nothing better on plain HTTP.
    if (response.content_length or 0) < _WORTH_COMPRESSING or response.mimetype not in _COMPRESSED:
        return response
    response.headers.add("Vary", "Accept-Encoding")
    if request.accept_encodings["gzip"]:
        response.set_data(gzip.compress(response.get_data(), 6, mtime=0))
        response.headers["Content-Encoding"] = "gzip"
    return response
