"""The pages of a family's record: the record itself, its settings, and adding a game to it."""

from scorekeeper.web.family import add_game, record, settings

PAGES = (add_game.pages, record.pages, settings.pages)
