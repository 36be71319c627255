"""Reads a page's form as a browser without scripts would send it."""

from collections import defaultdict
from html.parser import HTMLParser

from tests.helpers.calls import post_form


class _Fields(HTMLParser):
    def __init__(self):
        super().__init__()
        self.values = defaultdict(list)

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        if tag == "select":
            self.select = given["name"]
        elif tag == "option" and "selected" in given:
            self.values[self.select].append(given["value"])
        elif tag == "input" and (given.get("type") not in ("radio", "checkbox") or "checked" in given):
            self.values[given["name"]].append(given.get("value", ""))


def fields(page):
    parser = _Fields()
    parser.feed(page)
    return dict(parser.values)


def submit(client, path, typed=None, page=None):
    """Sends the form at `path`, or the one on `page`, with these fields changed."""
    return post_form(client, path, fields(page or client.get(path).text) | (typed or {}))
