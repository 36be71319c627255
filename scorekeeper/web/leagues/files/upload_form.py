"""Reads an uploaded file and the organiser's choices about it from a preview's or the API's request."""

import re
from dataclasses import replace
from hashlib import sha256
from typing import NamedTuple, cast, get_args

from flask import request

from scorekeeper.errors import Invalid, Problem
from scorekeeper.spreadsheets.dates import DateOrder
from scorekeeper.spreadsheets.encoding import read_encoding
from scorekeeper.spreadsheets.grid import check_bytes
from scorekeeper.spreadsheets.review import Choices, Review
from scorekeeper.spreadsheets.roles import RESULTS_ROLES, Roles
from scorekeeper.store.leagues.imports.uploads import find_upload
from scorekeeper.store.leagues.league import League
from scorekeeper.text.dates import check_date
from scorekeeper.text.names import MAX_NAME, strip_invisible
from scorekeeper.web.leagues.forms.fields import parse_date

_ROLES = {role.code: role for role in RESULTS_ROLES}
_HEADER = re.compile(r"header-([0-9]{1,3})")
_ROLE = re.compile(r"role-([0-9]{1,3})-([0-9]{1,3})")


class Upload(NamedTuple):
    name: str
    data: bytes
    key: str | None = None  # set once the upload is saved in the database


def sent_upload() -> Upload:
    """Returns the file in the request's `file` field. Raises Invalid or TooLarge."""
    file = request.files.get("file")
    if file is None or not (data := file.read()):
        raise Invalid(Problem("file", "Choose a CSV or XLSX file that is not empty."))
    check_bytes(len(data))
    return Upload(_clean_file_name(file.filename or ""), bytes(data))


def previewed_upload(league: League) -> Upload:
    """Returns the file that an earlier preview saved, or else the newly sent one.

    Raises Conflict, Invalid or TooLarge.
    """
    key = request.form.get("upload")
    if not key:
        return sent_upload()
    return Upload(_clean_file_name(request.form.get("file_name", "")), find_upload(league, key), key)


def _clean_file_name(sent: str) -> str:
    """Returns the sent name without its folders or unprintable characters."""
    name = re.split(r"[/\\]", strip_invisible(sent))[-1]
    return "".join(filter(str.isprintable, name)).strip()[:MAX_NAME]


def sent_choices() -> Choices:
    """Returns the choices that both the API and the preview can send. Raises Invalid."""
    order = request.values.get("date_order") or None
    if order not in (None, *get_args(DateOrder)):
        raise Invalid(Problem("date_order", "The date order is day_first or month_first."))
    day, encoding = request.values.get("date"), request.values.get("encoding")
    return Choices(
        encoding=read_encoding(encoding) if encoding else None,
        day=check_date(parse_date(day)) if day else None,
        date_order=cast(DateOrder | None, order),
    )


def preview_choices(shared: Choices) -> Choices:
    """Returns the shared choices, with the header lines, roles and answers that the preview sent."""
    header_lines: dict[int, int] = {}
    roles: dict[int, Roles] = {}
    answers = {}
    for name, value in request.form.items():
        if (match := _HEADER.fullmatch(name)) and re.fullmatch("[0-9]{1,9}", value):
            header_lines[int(match[1])] = int(value)
        elif match := _ROLE.fullmatch(name):
            chosen = roles.setdefault(int(match[1]), {})
            if value in _ROLES:
                chosen[int(match[2])] = _ROLES[value]
        elif name.startswith("answer-"):
            answers[name.removeprefix("answer-")] = value.strip()
    for worksheet, line in header_lines.items():
        if request.form.get(f"shown-header-{worksheet}") != str(line):
            roles.pop(worksheet, None)  # new headings get a new guess
    return replace(shared, header_lines=header_lines, roles=roles, answers=answers)


def columns_hash(review: Review) -> str:
    """Returns a hash of how the file is read, so that nothing is stored that was not shown."""
    layouts = []
    for layout in review.layouts:
        layouts.append((layout.header and layout.header.line, sorted(layout.roles.items())))
    return sha256(repr((review.encoding, layouts)).encode()).hexdigest()[:12]
