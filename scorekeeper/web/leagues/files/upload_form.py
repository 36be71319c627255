"""Reads an uploaded file, and the choices made about it, from a request to the import pages or the API."""

import json
import re
from typing import Any, NamedTuple

from flask import request

from scorekeeper.errors import Invalid, Problem
from scorekeeper.spreadsheets.choices import Choices
from scorekeeper.spreadsheets.dates import ORDERS
from scorekeeper.spreadsheets.files.encoding import read_encoding
from scorekeeper.spreadsheets.files.grid import check_bytes
from scorekeeper.store.leagues.imports.uploads import find_upload
from scorekeeper.store.leagues.league import League
from scorekeeper.text.dates import check_date
from scorekeeper.text.names import MAX_NAME, strip_invisible
from scorekeeper.validation import validate_json
from scorekeeper.web.leagues.forms.fields import parse_date

_LAYOUT_FIELD = re.compile(r"(heading_line|shape|roles)-([0-9]{1,3})")
_ANSWER_FIELD = re.compile(r"answer-([0-9]{1,3})-(.+)")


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
    """Returns the file that an earlier page saved, or else the newly sent one.

    Raises Conflict, Invalid or TooLarge.
    """
    key = request.form.get("upload")
    if not key:
        return sent_upload()
    return Upload(_clean_file_name(request.form.get("file_name", "")), find_upload(league, key), key)


def api_choices() -> Choices:
    """Returns the `choices` field, with the three choices that have fields of their own. Raises Invalid."""
    choices = _sent_choices()
    if order := request.values.get("date_order"):
        if order not in ORDERS:
            raise Invalid(Problem("date_order", f"The date order is one of {', '.join(ORDERS)}."))
        choices["answers"]["date_order"] = order
    if day := request.values.get("date"):
        choices["answers"]["date"] = str(check_date(parse_date(day)))
    if encoding := request.values.get("encoding"):
        choices["encoding"] = encoding
    return _validated(choices)


def page_choices() -> Choices:
    """Returns the choices that the page carried, with whatever was changed on it. Raises Invalid."""
    form, choices = request.form, _sent_choices()
    for name, value in form.items():
        if field := _LAYOUT_FIELD.fullmatch(name):
            chosen = form.getlist(name) if field[1] == "roles" else value
            if field[1] != "heading_line" or _was_changed(name):
                choices["layouts"].setdefault(field[2], {})[field[1]] = chosen
        elif (field := _ANSWER_FIELD.fullmatch(name)) and _was_changed(name):
            about = choices if field[1] == "0" else choices["layouts"].setdefault(field[1], {})
            about.setdefault("answers", {})[field[2]] = value.strip()
    choices["left_out"] |= dict.fromkeys(form.getlist("was_left_out"), False)
    choices["left_out"] |= dict.fromkeys(form.getlist("leave_out"), True)
    if "leave_out_all" in form:
        choices["left_out"] |= dict.fromkeys(form.getlist("bad_row"), True)

    # Whatever was chosen under another reading of the file is suggested anew.
    for number, layout in choices["layouts"].items():
        if _was_changed(f"heading_line-{number}"):
            layout |= {"shape": None, "roles": None, "answers": {}}
        elif _was_changed(f"shape-{number}"):
            layout |= {"roles": None, "answers": {}}
    if _was_changed("separator"):
        choices |= {"separator": form["separator"], "layouts": {}}
    if _was_changed("encoding"):
        choices["encoding"] = form["encoding"]
    return _validated(choices)


def _was_changed(name: str) -> bool:
    """Whether the field was sent with another value than the page began with, which may be a suggestion."""
    return name in request.form and request.form[name] != request.form.get(f"shown-{name}")


def _sent_choices() -> dict[str, Any]:
    """Returns the `choices` field as JSON that has every key. Raises Invalid."""
    try:
        sent = json.loads(request.form.get("choices") or "{}")
    except (ValueError, RecursionError):
        raise Invalid(Problem("choices", "Send the choices as JSON, as a refusal gives them.")) from None
    return _validated(sent).model_dump(mode="json")


def _validated(sent: object) -> Choices:
    try:
        choices = validate_json(Choices, sent)
    except Invalid as error:
        messages = [f"{problem.field or 'choices'}: {problem.message}" for problem in error.errors]
        raise Invalid(*(Problem("choices", message) for message in messages)) from None
    return choices.model_copy(update={"encoding": choices.encoding and read_encoding(choices.encoding)})


def _clean_file_name(sent: str) -> str:
    """Returns the sent name without its folders or unprintable characters."""
    name = re.split(r"[/\\]", strip_invisible(sent))[-1]
    return "".join(filter(str.isprintable, name)).strip()[:MAX_NAME]
