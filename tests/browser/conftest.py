"""A real Chromium, the size of a small phone, on plain HTTP away from localhost: as at a club."""

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.chromium import Chromium
from tests.browser.phone import PHONE, find_chromium
from tests.browser.table import SMALL_PHONE, start, visit
from tests.helpers.needs import skip_for_lack
from tests.helpers.servers import Server


@pytest.fixture(scope="session")
def chromium_path():
    path = find_chromium()
    if not path:
        skip_for_lack("Chromium is not installed. Put it on PATH, or set CHROMIUM to its path.")
    return path


@pytest.fixture(scope="session")
def playwright(chromium_path):
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def chromium(playwright, chromium_path):
    chromium = Chromium(playwright, chromium_path)
    yield chromium
    chromium.close()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("browser") / "instance") as server:
        yield server


@pytest.fixture
def new_phone(chromium, server):
    """Opens a page in a new browser context. A script error or a blocked resource fails the test."""
    faults = []

    def new_phone(**options):
        page = chromium.open_page(**PHONE | {"base_url": f"http://table.test:{server.port}"} | options)
        context = page.context
        context.set_default_timeout(15_000)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on(
            "console", lambda line: "Content Security Policy" in line.text and faults.append(line.text)
        )
        return page

    yield new_phone
    chromium.close_contexts()
    assert faults == []


@pytest.fixture
def page(new_phone):
    return new_phone()


@pytest.fixture
def api(playwright, server):
    """Calls the server as a program would."""
    api = playwright.request.new_context(base_url=server.url)
    yield api
    api.dispose()


@pytest.fixture
def game(api, page):
    """A new game for Us and Them, open on a small phone."""
    game = start(api)
    page.set_viewport_size(SMALL_PHONE)
    visit(page, game)
    return game
