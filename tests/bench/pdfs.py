"""A score sheet and a packet against plain WeasyPrint, season books of two lengths, and the largest sheet."""

from io import BytesIO
from urllib.parse import urlsplit

from pypdf import PdfReader

from scorekeeper.rules.game import MAX_PLAYERS, MAX_SIDES
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.ruleset import MAX_LINES, MAX_ROUNDS
from scorekeeper.store.games.rounds import MAX_NOTE
from scorekeeper.text.names import MAX_NAME
from tests.bench.club import PLAYERS, Visitor
from tests.bench.figures import amount, children_of, medians, peak_megabytes, ratio, timed
from tests.helpers.servers import Server

PLAIN_TABLE = f"<table>{('<tr>' + '<td>1,250</td>' * 9 + '</tr>') * 16}</table>"


def measure(folder):
    from weasyprint import HTML  # needs Pango, which the other parts do not

    with Server(folder / "instance") as server:
        visitor = Visitor(server.port)
        sheet = f"/games/{visitor.new_game(4)['key']}/sheet.pdf"
        base, ours = medians(
            lambda: HTML(string=PLAIN_TABLE).write_pdf(), lambda: visitor.ask("GET", sheet), each=3
        )
        yield ratio("A warm score sheet, against a plain 16x9 table", ours, base, 4)

        meeting = visitor.new_meeting(visitor.new_league(0), games=3, present=PLAYERS[:40])
        packet = urlsplit(meeting["packet_url"]).path
        work = f"The {len(PdfReader(BytesIO(visitor.ask('GET', packet))).pages)}-page packet of 40 players"
        one_sheet, whole_packet = medians(
            lambda: visitor.ask("GET", sheet), lambda: visitor.ask("GET", packet), turns=5, each=1
        )
        yield ratio(f"{work}, against a warm score sheet", whole_packet, one_sheet, 10)
        yield ratio("The same, against a plain 16x9 table", whole_packet, base)

        (short, short_pages), (long, long_pages) = (_book(visitor, pages) for pages in (20, 200))
        yield ratio(f"A {long_pages}-page season book, against {short_pages} pages", long, short)
        peaks = [peak_megabytes(child) for child in children_of(server.process.pid)]
        yield amount("The PDF worker's peak memory", max(peaks, default=None), "MB", 250)


def measure_largest_sheet(folder):
    with Server(folder / "instance") as server:
        visitor = Visitor(server.port)
        sheet = f"/games/{largest_game(visitor)}/sheet.pdf"
        pages = len(PdfReader(BytesIO(visitor.ask("GET", f"{sheet}?large=1"))).pages)
        peak = max(map(peak_megabytes, children_of(server.process.pid)))
        work = f"The largest sheet, {pages} pages of large print: the worker's peak"
        yield amount(work, peak, "MB", 250)


def largest_game(visitor):
    """Every side, player, round and line that the limits allow, all filled in, with the longest words."""

    def words(start, length):
        return f"{start} {'Wide word ' * 30}"[: length - 1] + "."

    classic = PRESETS["classic"].rules
    lines = {key: {"label": words(key, MAX_NAME)} for key in classic.lines}
    for number in range(MAX_LINES - len(lines)):
        line = {"label": words(number, MAX_NAME), "kind": "bonus", "points": 25, "extra_at": {"2": 100}}
        lines[f"bonus{number}"] = line
    sides = []
    for side in range(MAX_SIDES):
        players = [words(f"{side}-{player}", MAX_NAME) for player in range(MAX_PLAYERS)]
        sides.append({"name": words(side, MAX_NAME), "players": players})
    rules = {"based_on": "classic", "rounds": MAX_ROUNDS, "lines": lines}
    key = visitor.api("POST", "/games", {"rules": rules, "sides": sides}, 201)["key"]

    entry = {line: 2 for line in lines if line != "went_out"} | {"melded_points": 1_250, "held_points": 125}
    item = {"revision": 0, "entry": entry, "note": words("Note", MAX_NOTE)}
    for number in range(1, MAX_ROUNDS + 1):
        entries = [item | {"side": side} for side in range(MAX_SIDES)]
        body = {"submission": str(number), "accept_warnings": True, "entries": entries}
        visitor.api("PUT", f"/games/{key}/rounds/{number}", body)
    return key


def _book(visitor, pages):
    """The time and true length of a book that is made to come out at about this many pages."""

    def make(games):
        path, books = f"/leagues/{visitor.new_league(games, rounds=4)['key']}/season.pdf", []
        seconds = timed(lambda: books.append(visitor.ask("GET", path)))
        return seconds, len(PdfReader(BytesIO(books[0])).pages)

    return make(round(pages * pages / make(pages)[1]))
