"""A game's downloads: PDFs of the score sheet, as played or blank, and the spreadsheet."""

from collections.abc import Iterator

from flask import Blueprint, Response, render_template

from scorekeeper.printing.layout.blank_sheet import blank_sheet
from scorekeeper.printing.layout.played_sheet import played_sheet
from scorekeeper.rules import sheet
from scorekeeper.rules.game import MAX_SIDES, MIN_SIDES, Game, Side
from scorekeeper.rules.sides import players_besides_name
from scorekeeper.spreadsheets.files.writing import Cell, write_csv
from scorekeeper.store.games.game import StoredGame, date_of, find_game
from scorekeeper.store.house_rules import find_rules
from scorekeeper.text.dates import format_date
from scorekeeper.text.names import strip_invisible
from scorekeeper.web.printing import large_print, long_pdf_response, pdf_response, query_choice
from scorekeeper.web.support.downloads import download

pages = Blueprint("printouts", __name__)
# For the macros in pdf/sheets.html and pdf/blank_sheet.html, which a league's documents use too.
pages.add_app_template_global(blank_sheet)
pages.add_app_template_global(played_sheet)
pages.add_app_template_global(players_besides_name)


@pages.get("/games/<key:key>/sheet.pdf")
def played(key: str) -> Response:
    stored = find_game(key)
    # A league's game has its meeting's date in its title, and may have been seated or imported on another.
    day = "" if stored.seated_by_league else format_date(date_of(stored.created))
    above = " · ".join(filter(None, [stored.title or "Hand and Foot", day]))
    layout = played_sheet(stored.game, above, large_print())
    chunks = (
        render_template("pdf/played.html", game=stored.game, above=above, sheet=layout, index=index)
        for index in range(len(layout.parts))
    )
    title = f"Score sheet: {_game_name(stored)}"
    if len(layout.parts) == 1:
        return pdf_response(title, next(chunks))
    return long_pdf_response(title, chunks, len(layout.parts))


@pages.get("/games/<key:key>/blank.pdf")
def blank(key: str) -> Response:
    stored = find_game(key)
    html = render_template("pdf/blank.html", game=stored.game, title=stored.title)
    return pdf_response(f"Blank sheet: {_game_name(stored)}", html)


@pages.get("/rules/<key:key>/blank.pdf")
def blank_for_rules(key: str) -> Response:
    rules = find_rules(key)
    allowed = tuple(str(count) for count in range(MIN_SIDES, MAX_SIDES + 1))
    side_count = int(query_choice("sides", allowed, f"A sheet is for {MIN_SIDES} to {MAX_SIDES} teams."))
    html = render_template("pdf/blank.html", game=Game(rules, (Side(""),) * side_count), title="")
    return pdf_response(f"Blank sheet: {rules.name}", html)


@pages.get("/games/<key:key>/export.csv")
def export(key: str) -> Response:
    stored = find_game(key)
    title = f"Scores {date_of(stored.created)} {_game_name(stored)}"
    return download(write_csv(_export_rows(stored.game)), title, "csv")


def _game_name(stored: StoredGame) -> str:
    if stored.seated_by_league:
        return strip_invisible(stored.title)
    return strip_invisible(" vs ".join(side.name for side in stored.game.sides))


def _export_rows(game: Game) -> Iterator[list[Cell]]:
    """Yields the headings, a row for each side in each round, and then any final totals from paper."""
    lines = sheet.rows_by_key(game.rules).values()
    yield [
        "Round",
        "Side",
        "Players",
        *(line.label for line in lines),
        "Score",
        "Running total",
        "Status",
        "Note",
    ]
    names = [[side.name, ", ".join(side.players)] for side in game.sides]
    for number in game.entered_rounds:
        for side in range(len(game.sides)):
            record = game.record(number, side)
            if record.entry is None:
                continue
            if record.partial:
                status, total = "partial", None
            elif number in game.counted_rounds:
                status, total = "counted", game.total_after(number, side)
            else:
                status, total = "not counted", None
            counts = [record.entry.get(line.key) for line in lines]
            yield [number, *names[side], *counts, game.score(number, side), total, status, record.note]
    for side, total in enumerate(game.final_totals or ()):
        yield [None, *names[side], *(None for _ in lines), total, total, "final total", None]
