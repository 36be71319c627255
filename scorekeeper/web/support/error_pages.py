"""Turns a refusal into a page, or into JSON for the API."""

from dataclasses import asdict
from typing import Any

from flask import Flask, Response, jsonify, make_response, render_template, request
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException, InternalServerError

from scorekeeper.errors import (
    Conflict,
    Forbidden,
    Invalid,
    NotFound,
    Problem,
    Refused,
    TooLarge,
    Unavailable,
    disk_refusal,
)
from scorekeeper.web.support.security import TOO_LARGE

_STATUS = {Forbidden: 403, NotFound: 404, Conflict: 409, TooLarge: 413, Invalid: 422, Unavailable: 503}
_HEADINGS = {
    403: "This link cannot do that",
    404: "Nothing here",
    413: "That is too large",
    429: "Too many at once",
    500: "Something went wrong",
    503: "Not just now",
}
_MESSAGES = {
    404: "There is nothing at this address. Check the link, or scan the code again.",
    405: "This address does not take that kind of request.",
    413: TOO_LARGE,
    500: "The fault is ours, and what you saved before is safe. Please try again.",
}


def install(app: Flask) -> None:
    app.register_error_handler(Refused, _refused)
    app.register_error_handler(HTTPException, _http_error)


def status_of(refusal: Refused) -> int:
    return next(status for kind, status in _STATUS.items() if isinstance(refusal, kind))


def _refused(refusal: Refused) -> Response:
    return _answer(status_of(refusal), refusal)


def _http_error(error: HTTPException) -> Response:
    if isinstance(error, InternalServerError) and (refusal := disk_refusal(error.original_exception)):
        return _refused(refusal)
    status = error.code or 500
    message = _MESSAGES.get(status) or error.description or error.name
    if isinstance(error, CSRFError):
        message = (
            "This form could not be verified. Allow cookies, go back, reload the page and send it again."
        )
    response = _answer(status, Refused(message))
    response.headers.extend(header for header in error.get_headers() if header[0] != "Content-Type")
    return response


def _answer(status: int, refusal: Refused) -> Response:
    if request.path.startswith("/api/") or request.accept_mimetypes.best == "application/json":
        body = jsonify(errors=_as_json(refusal.errors), warnings=_as_json(refusal.warnings))
        return make_response(body, status)
    heading = _HEADINGS.get(status, "Nothing was changed")
    problems = refusal.errors + refusal.warnings
    return make_response(render_template("error.html", heading=heading, problems=problems), status)


def _as_json(problems: tuple[Problem, ...]) -> list[dict[str, Any]]:
    return [
        {name: value for name, value in asdict(problem).items() if value is not None or name == "field"}
        for problem in problems
    ]
