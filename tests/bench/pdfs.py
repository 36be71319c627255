"""A score sheet against plain WeasyPrint, and a long season book against a short one."""

import time
from io import BytesIO

from pypdf import PdfReader

from tests.bench.club import Visitor
from tests.bench.figures import amount, children_of, medians, peak_megabytes, ratio, timed
from tests.servers import Server

PLAIN_TABLE = f"<table>{('<tr>' + '<td>1,250</td>' * 9 + '</tr>') * 16}</table>"


def measure(folder):
    from weasyprint import HTML  # needs Pango, which the other parts do not

    with Server(folder / "instance") as server:
        visitor = Visitor(server.port)
        sheet = f"/games/{visitor.new_game(4)['key']}/sheet.pdf"
        # The worker tidies up after answering, which must not be charged to the next turn.
        base, ours = medians(
            (lambda: time.sleep(0.05), lambda: HTML(string=PLAIN_TABLE).write_pdf()),
            (lambda: time.sleep(0.05), lambda: visitor.ask("GET", sheet)),
            each=3,
        )
        yield ratio("A warm score sheet, against a plain 16x9 table", ours, base, 1.25)

        (short, short_pages), (long, long_pages) = (_book(visitor, pages) for pages in (20, 200))
        yield ratio(f"A {long_pages}-page season book, against {short_pages} pages", long, short, 11)
        peaks = [peak_megabytes(child) for child in children_of(server.process.pid)]
        yield amount("The PDF worker's peak memory", max(peaks, default=None), "MB", 250)


def _book(visitor, pages):
    """The time and true length of a book that is made to come out at about this many pages."""

    def make(games):
        path, books = f"/leagues/{visitor.new_league(games, rounds=4)['key']}/season.pdf", []
        seconds = timed(lambda: books.append(visitor.ask("GET", path)))
        return seconds, len(PdfReader(BytesIO(books[0])).pages)

    return make(round(pages * pages / make(pages)[1]))
