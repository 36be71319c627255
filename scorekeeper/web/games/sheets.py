"""A game on paper: the score sheet as played, blank sheets, and the spreadsheet."""

from collections.abc import Iterator
from datetime import date

from flask import Blueprint, Response, render_template

from scorekeeper.files import score_sheet
from scorekeeper.files.spreadsheet import Cell, write_csv
from scorekeeper.rules import sheet
from scorekeeper.rules.game import MAX_SIDES, MIN_SIDES, Game, Side
from scorekeeper.store.games import StoredGame, find_game, moment
from scorekeeper.store.house_rules import find_rules
from scorekeeper.web.downloads import named
from scorekeeper.web.printing import choice, pdf_response

pages = Blueprint("sheets", __name__)
pages.record_once(lambda state: state.app.jinja_env.globals.update(score_sheet=score_sheet, rule_sheet=sheet))


@pages.get("/games/<key:key>/sheet.pdf")
def played(key: str) -> Response:
    stored = find_game(key)
    day = _day(stored)
    html = render_template("pdf/played.html", stored=stored, day=f"{day:%B} {day.day}, {day.year}")
    return pdf_response(f"Score sheet: {_name(stored)}", html)


@pages.get("/games/<key:key>/blank.pdf")
def blank(key: str) -> Response:
    stored = find_game(key)
    html = render_template("pdf/blank.html", game=stored.game, title=stored.title)
    return pdf_response(f"Blank sheet: {_name(stored)}", html)


@pages.get("/rules/<key:key>/blank.pdf")
def blank_for_rules(key: str) -> Response:
    rules = find_rules(key)
    allowed = tuple(map(str, range(MIN_SIDES, MAX_SIDES + 1)))
    sides = int(choice("sides", allowed, f"A sheet has {MIN_SIDES} to {MAX_SIDES} sides."))
    html = render_template("pdf/blank.html", game=Game(rules, (Side(""),) * sides), title="")
    return pdf_response(f"Blank sheet: {rules.name}", html)


@pages.get("/games/<key:key>/export.csv")
def export(key: str) -> Response:
    stored = find_game(key)
    response = Response(write_csv(_export_rows(stored.game)), mimetype="text/csv")
    return named(response, f"Scores {_day(stored)} {_name(stored)}", "csv")


def _name(stored: StoredGame) -> str:
    return stored.title or " v ".join(side.name for side in stored.game.sides)


def _day(stored: StoredGame) -> date:
    return moment(stored.created).astimezone().date()  # an evening's game is already tomorrow in UTC


def _export_rows(game: Game) -> Iterator[list[Cell]]:
    """A row for each side in each round. Final totals from paper follow in rows of their own."""
    rows = sheet.rows_by_key(game.rules).values()
    yield [
        "Round",
        "Side",
        "Players",
        *(row.label for row in rows),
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
            counted = record.counts and number in game.counted_rounds
            yield [
                number,
                *names[side],
                *(record.entry.get(row.key) for row in rows),
                game.score(number, side),
                game.total_after(number, side) if counted else None,
                "counted" if counted else "partial" if record.partial else "not counted",
                record.note,
            ]
    for side, total in enumerate(game.final_totals or ()):
        yield [None, *names[side], *(None for _ in rows), total, total, "final total", None]
