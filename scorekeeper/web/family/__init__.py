"""A family's record: its page, its settings, and how a game gets into it."""

from scorekeeper.web.family import counting, record, settings

PAGES = (counting.pages, record.pages, settings.pages)
