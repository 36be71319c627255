"""Works out a browser's paper size: the one last chosen on it, or else its region's."""

import re

from flask import Response, after_this_request, request

from scorekeeper.web.support.device_cookies import set_device_cookie

PAPERS = ("letter", "a4")

_COOKIE = "scorekeeper_paper"
_LETTER_REGIONS = {
    *("US", "CA", "MX", "PH"),
    *("AS", "GU", "MP", "PR", "VI"),  # the US territories
    *("BZ", "CL", "CO", "CR", "DO", "GT", "NI", "PA", "SV", "VE"),
    "419",  # Latin America as a whole
}
# A language, perhaps a script, and a region: en-US, zh-Hant-TW, es-419.
_TAG_WITH_REGION = re.compile(r"[A-Z]{2,3}(?:-[A-Z]{4})?-([A-Z]{2}|[0-9]{3})(?:-|$)")


def default_paper() -> str:
    """Returns the paper for a request that names none, which is also what a form starts with."""
    after_this_request(_add_vary)
    chosen = request.cookies.get(_COOKIE, "")
    if chosen in PAPERS:
        return chosen
    # Only the first language counts: many browsers list en-US after their own.
    tag = _TAG_WITH_REGION.match((request.accept_languages.best or "").upper())
    return "a4" if tag and tag[1] not in _LETTER_REGIONS else "letter"


def remember_paper(paper: str) -> None:
    """Remembers a choice of paper. A form that is sent as it was shown has made no choice."""
    if paper != default_paper() or _COOKIE in request.cookies:
        set_device_cookie(_COOKIE, paper)


def _add_vary(response: Response) -> Response:
    response.vary.update(("Accept-Language", "Cookie"))
    return response
