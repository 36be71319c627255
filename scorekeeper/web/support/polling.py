"""Pages that keep themselves up to date. static/js/live.js asks again with the stamp that it was drawn at."""

from flask import Response, request


def not_modified(stamp: str) -> Response | None:
    """The answer for a page that already shows this stamp."""
    if stamp and request.if_none_match.contains_weak(stamp):
        return Response(status=304, headers={"ETag": f'"{stamp}"'})
    return None
