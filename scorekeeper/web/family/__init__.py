"""A family's record: its page, its settings, and how a game gets into it."""

from scorekeeper.web.family import add_game, record, settings

PAGES = (add_game.pages, record.pages, settings.pages)
