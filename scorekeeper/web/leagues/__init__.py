"""A league's pages, PDFs, files and API."""

from scorekeeper.web.leagues import (
    by_hand,
    files,
    league,
    league_api,
    meeting,
    papers,
    roster,
    setup,
    totals,
)

PAGES = (
    league.pages,
    setup.pages,
    roster.pages,
    meeting.pages,
    by_hand.pages,
    totals.pages,
    files.pages,
    papers.pages,
)
API = league_api.api
