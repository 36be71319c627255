"""The live board on a projector."""

import re
from statistics import median

import pytest
from playwright.sync_api import expect

from tests.browser.phone import assert_accessible
from tests.helpers.leagues import DAY, Club
from tests.helpers.servers import connection_to
from tests.web.leagues.meetings.test_tournament_pages import tournament

PROJECTORS = [
    {"width": 1024, "height": 768},
    {"width": 1280, "height": 720},
    {"width": 1920, "height": 1080},
]
FIRST = ["Alma", "Bert", "Carol", "Dale", "Edith", "Frank", "Gloria", "Hank", "Irene", "José"]
LAST = ["Olsen", "Whitaker", "Kowalczyk", "Li", "Baker", "Diaz", "Ng", "Park", "Rossi", "Smith", "Young"]
NAMES = [f"{first} {last}" for last in LAST for first in FIRST]
LONG_NAMES = ["Wolfeschlegelsteinhausen" * 4, "Margaret Wilhelmina Featherstonehaugh Van der Westhuizen"]
SMALLEST_TYPE = 0.0399  # of the screen's height

# Measures the page that is showing. A fault is text that is cut off, or that runs into other text.
MEASURE = """() => {
  const texts = document.createTreeWalker(document.querySelector('main'), NodeFilter.SHOW_TEXT);
  const lines = [], faults = [];
  while (texts.nextNode()) {
    const node = texts.currentNode, parent = node.parentElement;
    if (!node.data.trim() || !parent.checkVisibility() || parent.closest('.unseen')) continue;
    const size = parseFloat(getComputedStyle(parent).fontSize);
    const range = new Range();
    range.selectNode(node);
    for (const {left, right, top, bottom} of range.getClientRects()) {
      const middle = (top + bottom) / 2;
      const line = {node, size, left, right, top: middle - size * 0.45, bottom: middle + size * 0.45};
      for (const frame of [parent.closest('td, th, li'), parent.closest('.sheet'), parent.closest('main')]) {
        const box = frame?.getBoundingClientRect();
        if (box && (left < box.left - 1 || right > box.right + 1 || line.top < box.top - 1
          || line.bottom > box.bottom + 1)) faults.push(`cut: ${node.data}`);
      }
      for (const other of lines) {
        if (other.left < right - 1 && left < other.right - 1 && other.top < line.bottom
          && line.top < other.bottom) faults.push(`overlap: ${node.data}, ${other.node.data}`);
      }
      lines.push(line);
    }
  }
  const {scrollWidth, scrollHeight} = document.documentElement;
  if (scrollWidth > innerWidth || scrollHeight > innerHeight) faults.push('scrolls');
  const shown = selector => [...document.querySelectorAll(selector)].filter(it => it.checkVisibility());
  const [sheet] = shown('.sheet');
  return {
    faults,
    number: document.querySelector('#page-number').textContent,
    subject: sheet.parentElement.id,
    smallest: Math.min(...lines.map(line => line.size)) / innerHeight,
    filled: Math.max(...[...sheet.children].map(part => part.offsetHeight)) / sheet.offsetHeight,
    names: shown('.players bdi').map(name => name.textContent),
    broken: shown('.players bdi').filter(name => name.getClientRects().length > 1).length,
    headings: shown('thead').map(head => [...head.rows[0].cells].map(cell => cell.textContent)),
    clock: shown('.clock').map(clock => JSON.stringify(clock.getBoundingClientRect()))[0],
  };
}"""


@pytest.fixture
def open_board(app, new_phone):
    """Opens a club's board, served from this process so that the test client can change the league."""
    boards = []
    with connection_to(app) as connection:

        def open_board(club, **options):
            board = new_phone(**{"viewport": PROJECTORS[1]} | options)
            board.goto(f"http://table.test:{connection.port}/leagues/{club.watch_key}/meetings/{DAY}/board")
            boards.append(board)
            return board

        yield open_board
        for board in boards:
            board.goto("about:blank")


def finish(club, tables):
    for number, table in enumerate(tables):
        totals = [12_000 + 135 * number - 2_945 * side for side in range(len(table["sides"]))]
        club.finish(table, *totals)


def start_clock(club, game, minutes):
    club.change(f"/meetings/{DAY}/games/{game}/clock", action="start", minutes=minutes)


def stay_on(board, number):
    """Stops the pages turning, goes to that one, and returns how many there are."""
    page_number = board.locator("#page-number")
    expect(page_number).to_have_text(re.compile(r"Page \d+ of [1-9]"))
    board.get_by_role("button", name="Stay").click()
    while not page_number.inner_text().startswith(f"Page {number} of"):
        board.get_by_role("button", name="Next").click()
    return int(page_number.inner_text().split()[-1])


def read_pages(board, projector):
    """Measures each page in turn, and checks what every page owes the room."""
    board.set_viewport_size(projector)
    board.reload()
    count = stay_on(board, 1)
    pages = []
    for number in range(1, count + 1):
        pages.append(board.evaluate(MEASURE))
        assert pages[-1]["number"] == f"Page {number} of {count}"
        assert pages[-1]["faults"] == [], (projector, number)
        assert pages[-1]["smallest"] >= SMALLEST_TYPE, (projector, number)
        board.keyboard.press("ArrowRight")
    assert len({page["clock"] for page in pages}) == 1
    return pages


def names_under(subject, pages):
    names = []
    for page in pages:
        if page["subject"] == subject:
            names += page["names"]
    return sorted(names)


@pytest.mark.parametrize(("players", "most_pages"), [(8, 4), (40, 8), (108, 18)])
def test_everyone_is_shown_in_large_type_that_fills_the_screen(client, open_board, players, most_pages):
    names = sorted(NAMES[:players])
    club = Club(client, names)
    games = club.seat(games=3)
    finish(club, games[0]["tables"] + games[1]["tables"][:1])
    start_clock(club, 2, "45")
    board = open_board(club)
    for projector in PROJECTORS:
        pages = read_pages(board, projector)
        assert len(pages) <= most_pages and pages[0]["clock"]
        for subject in ("game-2", "game-3", "standings"):
            assert names_under(subject, pages) == names
        assert pages[0]["headings"][-1] == ["Table", "Players", "Score", "Status"]
        assert pages[-1]["headings"][-1] == ["Place", "Player", "Points"]
        assert pages[0]["filled"] > 0.9 and median(page["filled"] for page in pages) > 0.9
        assert not any(page["broken"] for page in pages)


def test_long_names_a_table_of_six_ties_and_a_sit_out_fit(client, open_board):
    names = sorted(LONG_NAMES + NAMES[:13])
    club = Club(client, names, name="The Tuesday Afternoon Hand and Foot Society of Greater Lake Wobegon")
    games = club.seat(games=2, spare="six")
    for table in games[0]["tables"]:
        club.finish(table, *[-12_345] * len(table["sides"]))
    start_clock(club, 2, "9")
    board = open_board(club)
    for projector in PROJECTORS:
        pages = read_pages(board, projector)
        assert len(names_under("game-2", pages)) == 14
    expect(board.locator("#game-2")).to_contain_text(f"Sitting out: {games[1]['sitting_out'][0]}")


def test_a_table_of_three_fits_with_a_suit_and_a_score_for_each(client, open_board):
    names = sorted(NAMES[:39])
    club = Club(client, names)
    [game] = club.seat(spare="three")
    finish(club, game["tables"][-1:])
    board = open_board(club)
    for projector in PROJECTORS:
        assert names_under("game-1", read_pages(board, projector)) == names
    rows = board.locator("#game-1 .table").last.locator("tr")
    assert rows.locator(".suit").evaluate_all("suits => suits.map(suit => suit.ariaLabel)") == [
        "spades",
        "diamonds",
        "hearts",
    ]
    expect(rows.locator(".figure")).to_have_text(["12,000, won", "9,055", "6,110"])


def test_pages_turn_by_themselves_and_a_result_keeps_the_page(client, open_board):
    club = Club(client, NAMES[:40])
    games = club.seat(games=2)
    finish(club, games[0]["tables"][:1])
    board = open_board(club)
    page_number = board.locator("#page-number")
    stay = board.get_by_role("button", name="Stay")
    board.clock.install()
    board.reload()
    stay_on(board, 1)
    stay.click()
    board.clock.fast_forward(10_000)
    stay.click()
    expect(page_number).to_contain_text("Page 2 of")
    board.clock.fast_forward(30_000)
    club.finish(games[0]["tables"][9], 7_250, 6_100)
    expect(board.locator("#game-1").get_by_text("7,250")).to_be_visible()
    expect(page_number).to_contain_text("Page 2 of")
    expect(stay).to_be_focused()
    expect(stay).to_have_attribute("aria-pressed", "true")

    board.context.set_offline(True)
    expect(board.get_by_text("No connection")).to_be_visible()
    board.context.set_offline(False)
    expect(board.get_by_text("No connection")).to_be_hidden()
    assert board.evaluate(MEASURE)["faults"] == []
    assert_accessible(board)


def test_semi_finals_and_the_final_are_named_and_the_champions_shown_at_once(client, open_board):
    pairs = [f"{first} Olsen & {first} Whitaker" for first in FIRST[:4]]
    club = tournament(client, pairs)
    finish(club, club.seat()[0]["tables"])
    board = open_board(club)
    semi_finals = club.seat(by="semi_finals")[0]["tables"]
    expect(board.get_by_role("heading", name="Semi-finals")).to_be_visible()
    expect(board.get_by_role("rowheader", name="Semi-final, table 2")).to_be_visible()
    finish(club, semi_finals)
    [final] = club.seat(by="final")[0]["tables"]
    expect(board.get_by_role("heading", name="Final", exact=True)).to_be_visible()
    expect(board.get_by_role("rowheader", name="Final", exact=True)).to_be_visible()
    club.finish(final, 9_000, 9_005)
    expect(board.get_by_text("in the final, 9,005 to 9,000.")).to_be_visible()
    for projector in PROJECTORS:
        subjects = [page["subject"] for page in read_pages(board, projector)]
        assert subjects == ["winners", "game-3", "standings"]


def test_a_phone_and_a_browser_without_scripts_get_everything_on_one_page(client, open_board):
    club = Club(client, NAMES[:12])
    finish(club, club.seat(games=2)[0]["tables"][:2])
    phone = open_board(club, viewport={"width": 375, "height": 667})
    for board in (phone, open_board(club, java_script_enabled=False)):
        for heading in ("Game 1", "Next: game 2", "Leading so far", "Season by points"):
            expect(board.get_by_role("heading", name=heading, exact=True)).to_be_visible()
        expect(board.get_by_role("button", name="Next")).to_be_hidden()
        first_table = board.locator(".table").first
        assert [suit.get_attribute("aria-label") for suit in first_table.get_by_role("img").all()] == [
            "spades",
            "diamonds",
        ]
    assert phone.evaluate(
        "[...document.querySelectorAll('.sheet')].every(it => it.scrollWidth <= it.clientWidth)"
    )
    assert_accessible(phone)
