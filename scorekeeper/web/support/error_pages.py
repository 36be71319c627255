"""Turns a refusal or an HTTP error into a page, or into JSON for the API."""

from dataclasses import asdict
from typing import Any

from flask import Flask, Response, make_response, render_template, request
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
from scorekeeper.web.support.concurrency import TooBusy
from scorekeeper.web.support.request_limits import TOO_LARGE

_STATUS = {Forbidden: 403, NotFound: 404, Conflict: 409, TooLarge: 413, Invalid: 422, Unavailable: 503}
_HEADINGS = {
    403: "This link cannot do that",
    404: "Nothing here",
    413: "That is too large",
    429: "Too many at once",
    500: "Something went wrong",
    503: "Not right now",
}
_MESSAGES = {
    404: "There is nothing at this address. Check the link, or scan the code again.",
    405: "This address does not take that kind of request.",
    413: TOO_LARGE,
    500: "The fault is ours, and what you saved before is safe. Please try again.",
}
_CSRF_FAILED = "This form could not be verified. Allow cookies, go back, reload the page and send it again."


def install(app: Flask) -> None:
    app.register_error_handler(Refused, _handle_refusal)
    app.register_error_handler(TooBusy, _handle_too_busy)
    app.register_error_handler(HTTPException, _handle_http_error)


def status_of(refusal: Refused) -> int:
    return next(status for kind, status in _STATUS.items() if isinstance(refusal, kind))


def is_browser() -> bool:
    return "text/html" in request.accept_mimetypes.values()


def refusal_json(refusal: Refused) -> dict[str, Any]:
    return {
        "errors": [_problem_json(problem) for problem in refusal.errors],
        "warnings": [_problem_json(problem) for problem in refusal.warnings],
    }


def _handle_refusal(refusal: Refused) -> Response:
    return _error_response(status_of(refusal), refusal)


def _handle_too_busy(refusal: TooBusy) -> Response:
    if is_browser():
        # A browser asks again by itself, so a person only waits a little longer. It cannot send a form again.
        asks_again = request.method == "GET"
        response = make_response(render_template("busy.html", reason=refusal.reason, asks_again=asks_again))
        if asks_again:
            response.headers["Refresh"] = "2"
    else:
        response = make_response(refusal_json(refusal))
    response.status_code = 503
    response.headers["Retry-After"] = "2"
    return response


def _handle_http_error(error: HTTPException) -> Response:
    if isinstance(error, InternalServerError):
        refusal = disk_refusal(error.original_exception)
        if refusal:
            return _handle_refusal(refusal)
    status = error.code or 500
    message = _MESSAGES.get(status) or error.description or error.name
    if isinstance(error, CSRFError):
        message = _CSRF_FAILED
    response = _error_response(status, Refused(message))
    for name, value in error.get_headers():
        if name != "Content-Type":
            response.headers.add(name, value)
    return response


def _error_response(status: int, refusal: Refused) -> Response:
    if request.path.startswith("/api/") or request.accept_mimetypes.best == "application/json":
        return make_response(refusal_json(refusal), status)
    heading = _HEADINGS.get(status, "Nothing was changed")
    problems = refusal.errors + refusal.warnings
    return make_response(render_template("error.html", heading=heading, problems=problems), status)


def _problem_json(problem: Problem) -> dict[str, Any]:
    """Leaves out what does not apply, except `field`, which is then null."""
    return {name: value for name, value in asdict(problem).items() if value is not None or name == "field"}
