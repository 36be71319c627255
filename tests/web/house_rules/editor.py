"""Fills in and sends the house-rules forms as a browser would."""

import re
from html import unescape
from html.parser import HTMLParser
from io import BytesIO

from scorekeeper.store.house_rules import find_rules


class Page(HTMLParser):
    """What a browser would send from a page's first form, and which of its fields are marked or folded."""

    def __init__(self, html):
        super().__init__()
        self.sent, self.marked, self.folded = {}, [], set()
        self._folds, self._name, self._in_text = [], None, False
        self.feed(html[html.index("<form") : html.index("</form>")])

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "details":
            self._folds.append("open" not in attrs)
        elif tag == "div":
            self._folds.append("hidden" in attrs)
        elif tag == "option" and ("selected" in attrs or self._name not in self.sent):
            self.sent[self._name] = attrs["value"]
        elif tag in ("input", "select", "textarea"):
            self._name, self._in_text = attrs["name"], tag == "textarea"
            if tag == "input" and (attrs["type"] not in ("radio", "checkbox") or "checked" in attrs):
                self.sent[self._name] = attrs.get("value", "")
            if "aria-invalid" in attrs:
                self.marked.append(self._name)
            if any(self._folds):
                self.folded.add(self._name)

    def handle_data(self, data):
        if self._in_text:
            self.sent[self._name] = re.sub(r"\r\n|\r|\n", "\r\n", data.removeprefix("\r\n"))

    def handle_endtag(self, tag):
        self._in_text = False
        if tag in ("details", "div"):
            self._folds.pop()


def send(client, path, typed=None, page=None):
    return client.post(path, data=Page((page or client.get(path)).text).sent | (typed or {}))


def key_of(response):
    assert response.status_code == 303, re.findall('class="error" id.*', response.text)
    return response.location.split("/")[2]


def saved(client, response):
    with client.application.app_context():
        return find_rules(key_of(response))


def visible_text(response):
    return " ".join(unescape(re.sub("<[^>]+>", " ", response.text)).split())


def upload(client, data):
    return send(client, "/rules", {"file": (BytesIO(data), "rules.json")})
