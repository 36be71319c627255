"""Static files, for weak Wi-Fi: few bytes, and none of them twice."""

import hashlib
import re
from functools import cache
from pathlib import Path, PurePosixPath
from typing import Any

from flask import Flask, Response, abort
from rcssmin import cssmin
from rjsmin import jsmin

from scorekeeper.settings import STATIC

# Not from `mimetypes`: Windows' registry can call a script text/plain, which browsers refuse to run.
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml", ".png": "image/png"}
_IMPORT = re.compile(r'^import \{[^}]*\} from "([\w./-]+)";\n', re.MULTILINE)
_MINIFIERS = {".js": jsmin, ".css": cssmin}


@cache
def files() -> dict[str, bytes]:
    paths = sorted(path for path in STATIC.rglob("*") if path.suffix in _TYPES)
    found = {path.relative_to(STATIC).as_posix(): path.read_bytes() for path in paths}
    game_styles = [content for name, content in found.items() if name.startswith("css/game/")]
    found["css/game/joined.css"] = b"".join([found["css/base.css"], *game_styles])
    found["js/game/joined.js"] = _join_modules((STATIC / "js/game/main.js").resolve(), set()).encode()
    for name, content in found.items():
        if minify := _MINIFIERS.get(PurePosixPath(name).suffix):
            found[name] = minify(content)
    return found


def _join_modules(path: Path, seen: set[Path]) -> str:
    """A module after all that it imports, as one file: a third fewer bytes, and one round trip for many.

    The modules then share one scope, so a name used twice is a syntax error that any browser test shows.
    """
    if path in seen:
        return ""
    seen.add(path)
    source = path.read_text(encoding="utf-8")
    joined = ""
    for other in _IMPORT.findall(source):
        joined += _join_modules((path.parent / other).resolve(), seen)
    return joined + re.sub(r"(?m)^export ", "", _IMPORT.sub("", source))


@cache
def content_hash() -> str:
    """Changes with any static file. As a folder in their addresses, it covers the scripts' imports too."""
    return hashlib.sha256(b"".join(files().values())).hexdigest()[:8]


def install(app: Flask) -> None:
    app.add_url_rule("/static/<asked>/<path:filename>", "static", _static)
    app.url_defaults(_add_hash)


def _add_hash(endpoint: str, values: dict[str, Any]) -> None:
    if endpoint == "static":
        values["asked"] = content_hash()


def _static(asked: str, filename: str) -> Response:
    if filename not in files():
        abort(404)
    response = Response(files()[filename], mimetype=_TYPES[PurePosixPath(filename).suffix])
    if asked == content_hash():
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
    return response
