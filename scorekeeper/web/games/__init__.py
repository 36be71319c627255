"""A game's pages, PDFs and API."""

from scorekeeper.web.games import amendments, api, history, new_game, offline, page, plain_page, printouts

PAGES = (
    new_game.pages,
    page.pages,
    plain_page.pages,
    amendments.pages,
    history.pages,
    printouts.pages,
    offline.pages,
)
APIS = (api.api, offline.api)
