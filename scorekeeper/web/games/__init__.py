"""A game's pages, PDFs and API."""

from scorekeeper.web.games import amendments, game, game_api, history, new_game, round_post, sheets

PAGES = (new_game.pages, game.pages, round_post.pages, amendments.pages, history.pages, sheets.pages)
API = game_api.api
