import re

import pytest

from tests.helpers.leagues import Club
from tests.helpers.papers import Paper, require_pango

BLANK = "/rules/classic/blank.pdf"
WIDTHS = {612: "letter", 595: "a4"}


def printed_on(client, language, query="", accept="text/html"):
    require_pango()
    headers = {"Accept": accept} | ({"Accept-Language": language} if language else {})
    response = client.get(BLANK + query, headers=headers, follow_redirects=True)
    return WIDTHS[round(Paper(response.data).reader.pages[0].mediabox.width)]


@pytest.mark.parametrize(
    ("language", "paper"),
    [
        ("en-US,en;q=0.9", "letter"),
        ("fr-ca", "letter"),
        ("es-419,es;q=0.9", "letter"),
        ("en-GB,en-US;q=0.9", "a4"),
        ("en-US;q=0.5,de-DE", "a4"),
        ("zh-Hant-TW", "a4"),
        ("zh-Hant", "letter"),
        ("de,en-GB;q=0.5", "letter"),
        ("*", "letter"),
        (";;-,q=", "letter"),
        (None, "letter"),
    ],
)
def test_paper_follows_the_region(client, language, paper):
    assert printed_on(client, language) == paper


def test_only_a_change_of_paper_is_a_choice_and_it_then_holds_everywhere(client):
    assert printed_on(client, "en-GB", "?paper=a4") == "a4"
    assert printed_on(client, "en-US") == "letter"
    assert printed_on(client, "en-US", "?paper=a4") == "a4"
    assert printed_on(client, "en-US") == "a4"
    assert printed_on(client, "en-US", "?paper=letter") == "letter"
    assert printed_on(client, "en-GB") == "letter"


def test_a_programs_choice_is_for_one_request(client):
    assert printed_on(client, None, "?paper=a4", accept="*/*") == "a4"
    assert printed_on(client, None, accept="*/*") == "letter"


@pytest.mark.parametrize(("language", "offers_a4"), [("en-AU", True), ("en-CA", False)])
def test_the_forms_offer_the_paper_that_will_be_used(client, language, offers_a4):
    for path in ("/rules/classic", f"/leagues/{Club(client).key}/files"):
        page = client.get(path, headers={"Accept-Language": language})
        assert bool(re.search('value="a4" (selected|checked)', page.text)) == offers_a4
        assert "Accept-Language" in page.vary
    assert client.get_cookie("scorekeeper_paper") is None
