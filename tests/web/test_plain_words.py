"""Pages and papers use the words that players say at the table."""

import re
from datetime import date
from html import unescape

import pytest

from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.setup.questions import QUESTIONS
from scorekeeper.store.demo import add_demo
from tests.helpers.papers import get_paper, require_pango

BANNED = re.compile(
    r"\b(Cards (left|melded)|Books met|Files|Spread|Rank already down|Book in an opening"
    r"|(?i:(?<!side by )sides?(?! by side)|stock|opened short|lay-down|retired?|swiss|(un)?tick(s|ed)?"
    r"|level|mend|astray|only looks|watch link|organiser|colours?|surname))\b"
)
MEETING = ("", "/board", "/totals", "/seat", "/games/2", "/games/2/tables/1", "/games/2/sit-outs")
MEETING += ("/sheets", "/sheets?cards=1", "/bulletin")
LEAGUE = ("", "/highs", "/players", "/players/1", "/players/1/edit", "/files", "/share", "/meetings/new")
LEAGUE += ("/meetings", "/meetings/sheets", "/end-season", "/next-season")
PAGES = [
    *("/", "/games/new", "/games/{game}", "/games/{game}/names", "/games/{game}/new-partners"),
    *(
        "/rules",
        "/rules/classic/edit",
        "/games/{game}/rules/edit",
        "/leagues/new",
        "/leagues/{league}/settings",
    ),
    *(f"/our-rules/{key}" for key in QUESTIONS),
    *(f"/rules/{preset}{page}" for preset in PRESETS for page in ("", "/card", "/learn")),
    *("/learn", "/games/{game}/rules/learn"),
    *(f"/games/{{game}}/{page}" for page in ("plain", "history", "end", "links", "final-totals", "rules")),
    *(f"/leagues/{{league}}{page}" for page in LEAGUE),
    *(f"/leagues/{{league}}/meetings/{{day}}{page}" for page in MEETING),
    *(f"/records/{{family}}{page}" for page in ("", "/share", "/settings")),
    "/leagues/{tournament}",
    "/leagues/{tournament}/meetings/{day}",
]
PAPERS = [
    *(f"/games/{{game}}/{name}.pdf" for name in ("sheet", "blank", "rules", "rules/learn")),
    *(f"/leagues/{{league}}/{name}.pdf" for name in ("sign-in", "table-sheets", "certificate")),
    "/leagues/{league}/meetings/{day}/bulletin.pdf",
    "/leagues/{league}/meetings/{day}/packet.pdf",
    "/leagues/{tournament}/standings.pdf",
    "/leagues/{tournament}/meetings/{day}/results.pdf",
    "/records/{family}/record.pdf",
]


def page_text(client, path):
    """Returns what a page shows, and what it has a screen reader say."""
    response = client.get(path, follow_redirects=True)
    assert response.status_code == 200, path
    spoken = re.findall('(?:aria-label|alt|placeholder)="([^"]*)"', response.text)
    shown = re.sub("<script.*?</script>|<[^>]+>", " ", response.text, flags=re.DOTALL)
    return " ".join(unescape(" ".join([shown, *spoken])).split())


def paper_text(client, path):
    require_pango()
    return get_paper(client, path).text


@pytest.mark.parametrize(
    ("paths", "read"), [(PAGES, page_text), (PAPERS, paper_text)], ids=["pages", "papers"]
)
def test_no_banned_word_is_shown(app, client, paths, read):
    with app.app_context():
        game, league, family, tournament = add_demo()
    found = []
    for path in paths:
        address = path.format(
            game=game, league=league, family=family, tournament=tournament, day=date.today()
        )
        found += [(path, match[0]) for match in BANNED.finditer(read(client, address))]
    assert found == []
