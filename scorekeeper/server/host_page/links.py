"""The page for finding a link that someone has lost."""

from flask import Blueprint, render_template, request

from scorekeeper.server.all_links import Link, all_links
from scorekeeper.server.host_page.status import chosen_address, running_server
from scorekeeper.text.names import name_key

pages = Blueprint("links", __name__)

PAGE_SIZE = 30
_LABELS = {"League": "League", "Family": "Family record", "Game": "Game", "Rules": "Rules"}  # in order


@pages.get("/links")
def show() -> str:
    query = request.args.get("q", "")
    start = max(0, request.args.get("start", 0, type=int))
    with running_server().request_context_at(chosen_address()):
        links = all_links()
    matches = [link for link in reversed(links) if _matches(link, query)]
    matches.sort(key=lambda link: list(_LABELS).index(link.kind))
    end = start + PAGE_SIZE
    return render_template(
        "host_page/links.html",
        links=matches[start:end],
        labels=_LABELS,
        query=query,
        more=end if end < len(matches) else None,
    )


def _matches(link: Link, query: str) -> bool:
    text = name_key(" ".join([_LABELS[link.kind], link.name, *link.players]))
    return all(word in text for word in name_key(query).split())
