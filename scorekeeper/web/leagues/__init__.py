"""A league's pages, PDFs, files and API. Each module of pages has a blueprint, which is listed here."""

from scorekeeper.web.leagues import (
    apart,
    board,
    clock,
    files,
    imports,
    league,
    league_api,
    meeting,
    next_season,
    pdfs,
    roster,
    seats,
    setup,
    sign_in,
    sit_outs,
    tables,
    totals,
)

PAGES = (
    apart.pages,
    board.pages,
    clock.pages,
    files.pages,
    imports.pages,
    league.pages,
    meeting.pages,
    next_season.pages,
    pdfs.pages,
    roster.pages,
    seats.pages,
    setup.pages,
    sign_in.pages,
    sit_outs.pages,
    tables.pages,
    totals.pages,
)
API = league_api.api
