"""Answers a page's repeated question, “has anything changed?”, without sending the content again."""

from flask import Response, request


def not_modified(etag: str) -> Response | None:
    """Returns a 304 response if the client already has this version, and otherwise None."""
    if etag and request.if_none_match.contains_weak(etag):
        return Response(status=304, headers={"ETag": f'"{etag}"'})
    return None
