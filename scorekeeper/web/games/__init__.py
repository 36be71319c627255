"""A game's pages, PDFs and API."""

from scorekeeper.web.games import amendments, game, game_api, history, new_game, offline, plain_page, sheets

PAGES = (
    new_game.pages,
    game.pages,
    plain_page.pages,
    amendments.pages,
    history.pages,
    sheets.pages,
    offline.pages,
)
APIS = (game_api.api, offline.api)
