"""Finding a link that someone has lost."""

from flask import Blueprint, render_template, request

from scorekeeper.server.host_page.status import chosen_address, serving
from scorekeeper.server.lost_links import Link, every_link
from scorekeeper.text.names import name_key

pages = Blueprint("links", __name__)

PAGE = 30
_LABELS = {"League": "League", "Family": "Family record", "Game": "Game", "Rules": "Rules"}  # in order


@pages.get("/links")
def show() -> str:
    sought = request.args.get("q", "")
    start = max(0, request.args.get("start", 0, type=int))
    with serving().visited_at(chosen_address()):
        links = every_link()
    found = [link for link in reversed(links) if _matches(link, sought)]
    found.sort(key=lambda link: list(_LABELS).index(link.kind))
    end = start + PAGE
    return render_template(
        "host_page/links.html",
        links=found[start:end],
        labels=_LABELS,
        sought=sought,
        more=end if end < len(found) else None,
    )


def _matches(link: Link, sought: str) -> bool:
    text = name_key(" ".join([_LABELS[link.kind], link.name, *link.players]))
    return all(word in text for word in name_key(sought).split())
