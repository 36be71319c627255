"""A league's pages, PDFs, files and API. Each module of pages has a blueprint, which is listed here."""

from scorekeeper.web.leagues import (
    api,
    keep_apart,
    next_season,
    overview,
    roster,
    season_end,
    setup,
    template_helpers,
)
from scorekeeper.web.leagues.bulletin import routes as bulletin
from scorekeeper.web.leagues.files import exports, imports
from scorekeeper.web.leagues.meetings import (
    board,
    came_or_left,
    clock,
    meeting,
    seats,
    sign_in,
    sit_outs,
    tables,
    totals,
    typed_sheets,
)
from scorekeeper.web.leagues.pdfs import certificate, packet, results, rosters, season_book, table_sheets

PAGES = (
    keep_apart.pages,
    board.pages,
    came_or_left.pages,
    bulletin.pages,
    clock.pages,
    exports.pages,
    imports.pages,
    overview.pages,
    meeting.pages,
    next_season.pages,
    packet.pages,
    results.pages,
    rosters.pages,
    season_book.pages,
    season_end.pages,
    certificate.pages,
    roster.pages,
    seats.pages,
    setup.pages,
    sign_in.pages,
    sit_outs.pages,
    table_sheets.pages,
    tables.pages,
    template_helpers.blueprint,
    totals.pages,
    typed_sheets.pages,
)
API = api.api
