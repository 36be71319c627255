"""Serves the static files minified, and some bundled, at addresses that can be cached for ever."""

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
_MINIFIERS = {".js": jsmin, ".css": cssmin}
_IMPORT = re.compile(r'^import \{[^}]*\} from "([\w./-]+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export (?!\{)", re.MULTILINE)


def install(app: Flask) -> None:
    app.add_url_rule("/static/<url_hash>/<path:filename>", "static", _serve)
    app.url_defaults(_add_hash)


@cache
def files() -> dict[str, bytes]:
    """Returns the minified content of every static file and of the bundles, by path."""
    contents = {}
    for path in sorted(STATIC.rglob("*")):
        if path.suffix in _TYPES:
            contents[path.relative_to(STATIC).as_posix()] = path.read_bytes()

    game_styles = [content for name, content in contents.items() if name.startswith("css/game/")]
    contents["css/game/bundle.css"] = b"".join([contents["css/base.css"], *game_styles])
    paper_styles = [content for name, content in contents.items() if name.startswith("css/paper/")]
    contents["css/paper/bundle.css"] = b"".join([contents["css/paper.css"], *paper_styles])
    contents["js/game/bundle.js"] = _bundle((STATIC / "js/game/main.js").resolve(), set()).encode()

    for name, content in contents.items():
        minify = _MINIFIERS.get(PurePosixPath(name).suffix)
        if minify:
            contents[name] = minify(content)
    return contents


@cache
def content_hash() -> str:
    """Returns a hash of all the files. It is a folder in their addresses, so it covers scripts' imports."""
    return hashlib.sha256(b"".join(files().values())).hexdigest()[:8]


def _bundle(path: Path, included: set[Path]) -> str:
    """Returns a module after all that it imports, as one script: a third fewer bytes, and one request.

    The modules then share one scope, so a name used twice is a syntax error that any browser test shows.
    """
    if path in included:
        return ""
    included.add(path)
    source = path.read_text(encoding="utf-8")
    dependencies = ""
    for imported in _IMPORT.findall(source):
        dependencies += _bundle((path.parent / imported).resolve(), included)
    return dependencies + _EXPORT.sub("", _IMPORT.sub("", source))


def _add_hash(endpoint: str, values: dict[str, Any]) -> None:
    if endpoint == "static":
        values["url_hash"] = content_hash()


def _serve(url_hash: str, filename: str) -> Response:
    if filename not in files():
        abort(404)
    response = Response(files()[filename], mimetype=_TYPES[PurePosixPath(filename).suffix])
    if url_hash == content_hash():
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
    return response
