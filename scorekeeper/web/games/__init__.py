"""A game's pages, PDFs and API."""

from scorekeeper.web.games import amendments, api, history, new_game, offline, page, plain_page, printouts
from scorekeeper.web.house_rules import running_game

PAGES = (
    new_game.pages,
    page.pages,
    plain_page.pages,
    amendments.pages,
    running_game.pages,
    history.pages,
    printouts.pages,
    offline.pages,
)
APIS = (api.api, offline.api)
