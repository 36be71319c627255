"""Takes an upload from its bytes to its preview and, if it may, into the league: one call to the worker."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from hashlib import sha256
from typing import Any, Literal, NamedTuple

from scorekeeper.errors import Invalid, Problem
from scorekeeper.league.imports.lookalikes import side_totals
from scorekeeper.league.imports.plan import GameProblem, ImportPlan
from scorekeeper.league.results import GameResult
from scorekeeper.league.roster import enrol
from scorekeeper.league.standings.ranking import Standings
from scorekeeper.spreadsheets import memory
from scorekeeper.spreadsheets.choices import Certainty, Choices, Question
from scorekeeper.spreadsheets.columns.layouts import find_layouts
from scorekeeper.spreadsheets.files.grid import Grid, Row
from scorekeeper.spreadsheets.files.upload import open_upload
from scorekeeper.spreadsheets.preview import Preview, RowNote
from scorekeeper.spreadsheets.results.read import FileResults, read_results
from scorekeeper.spreadsheets.roster import open_roster, read_roster
from scorekeeper.store.leagues.imports.add import ImportRequest, import_results, import_roster, preview_import
from scorekeeper.store.leagues.imports.choices import find_remembered_choices
from scorekeeper.store.leagues.league import League, find_league_as_organiser
from scorekeeper.text.dates import format_date

GAMES_SHOWN = 100
ROWS_SHOWN = 100  # on one page of the sheet


@dataclass(frozen=True)
class Job:
    league_key: str
    data: bytes
    file_name: str
    token: str  # by which what was stored can be found, even if the worker's answer is lost
    choices: Choices
    is_new: bool  # nothing has been said about the file yet, so any remembered choices apply
    # The page stores what it has shown, and the API whatever is beyond doubt.
    store: Literal["never", "if_shown", "if_sure"] = "never"
    shown: str = ""  # the `reading_hash` of the preview that the organiser saw
    page: int = 0  # of the sheet, to be shown


class Additions(NamedTuple):
    """What a results file would add, and the standings with it."""

    game_count: int
    first_games: Sequence[GameResult]
    only_scores: bool  # with no opponents
    days: Sequence[date]
    sit_out_count: int
    known_games: int
    new_names: Sequence[str]
    former_names: Mapping[str, str]
    league: League
    standings: Standings


class Outcome(NamedTuple):
    preview: Preview
    is_stored: bool = False
    is_remembered: bool = False  # whether some of the choices are those made for an earlier file
    additions: Additions | None = None
    lines: Sequence[str] = ()  # of a roster
    pages: Mapping[int, str] = {}  # where each page of the sheet begins
    page: Sequence[Row] = ()
    left_out: Sequence[Row] = ()  # by the organiser


def run_job(process: Callable[[Job], Outcome], job: Job) -> Outcome:
    """Returns the outcome with only the rows that a page shows, so that a large file stays in the worker."""
    outcome = process(job)
    preview = outcome.preview
    rows = [row for layout in preview.layouts if layout.shape != "nothing" for row in layout.rows]
    left_out = preview.choices.left_out
    start = min(max(job.page, 0), len(rows) // ROWS_SHOWN) * ROWS_SHOWN
    # Without the merged cells that reading filled in.
    as_written = {row.key: row for row in rows} if preview.bad_rows or preview.skipped_rows else {}
    shortened = preview._replace(
        layouts=[layout.excerpt() for layout in preview.layouts],
        bad_rows=[note._replace(row=as_written[note.row.key]) for note in preview.bad_rows],
        skipped_rows=[note._replace(row=as_written[note.row.key]) for note in preview.skipped_rows],
    )
    return outcome._replace(
        preview=shortened,
        pages={number: row.location for number, row in enumerate(rows[::ROWS_SHOWN])},
        page=rows[start : start + ROWS_SHOWN],
        left_out=[row for row in rows if left_out and left_out.get(row.key)],
    )


def process_results(job: Job) -> Outcome:
    """Raises Invalid for a file that does not open, or TooLarge."""
    league = find_league_as_organiser(job.league_key)
    grid, choices = _open(job, league, open_upload, "results")
    found = read_results(grid, choices, league.roster)
    outcome = Outcome(found.preview, is_remembered=choices.layouts != job.choices.layouts)
    if found.results is None:
        return outcome
    skip = choices.answers.get("lookalikes") == "skip"
    is_entered_twice = _has_repeated_game(found.results.games)
    request = _request(job, found.preview, "results")
    try:
        # Where no lookalike can stop the API, it plans only once.
        if job.store == "if_sure" and not is_entered_twice and _may_store(job, found.preview):
            plan = import_results(job.league_key, found.results, request, skip)
            return outcome._replace(
                preview=_ask_about_lookalikes(found.preview, plan, "likely"), is_stored=True
            )
        plan, season = preview_import(job.league_key, found.results, skip)
        preview = _ask_about_lookalikes(found.preview, plan, "unsure" if is_entered_twice else "likely")
        if _may_store(job, preview):
            import_results(job.league_key, found.results, request, skip)
            return outcome._replace(preview=preview, is_stored=True)
    except Invalid as refusal:
        return outcome._replace(preview=_with_problems(found, refusal.errors))
    return outcome._replace(preview=preview, additions=_additions(plan, season.league, season.standings))


def process_roster(job: Job) -> Outcome:
    """Raises Invalid for a file that does not open, or TooLarge."""
    league = find_league_as_organiser(job.league_key)
    grid, choices = _open(job, league, open_roster, "roster")
    preview, lines, _ = read_roster(grid, choices, league.roster, league.partners.fixed)
    outcome = Outcome(preview, is_remembered=choices.layouts != job.choices.layouts)
    try:
        if _may_store(job, preview):
            import_roster(job.league_key, lines, _request(job, preview, "roster"))
            return outcome._replace(is_stored=True)
        enrol(league.roster, [league.partners.names_in(line) for line in lines])  # as storing would
    except Invalid as refusal:
        return outcome._replace(preview=preview._replace(errors=[error.message for error in refusal.errors]))
    return outcome._replace(lines=lines)


def reading_hash(preview: Preview) -> str:
    """Returns a hash of how the file is read, so that nothing is stored that was not shown."""
    layouts = [(layout.heading_line, layout.shape, layout.roles) for layout in preview.layouts]
    return sha256(repr((preview.encoding, preview.separator, layouts)).encode()).hexdigest()[:12]


def _open(
    job: Job, league: League, opener: Callable[[bytes, str | None, str | None], Grid], kind: str
) -> tuple[Grid, Choices]:
    """Returns the file's grid, and its choices with any that the league remembers for it."""
    given = job.choices
    remembered: Mapping[str, Any] = find_remembered_choices(league) if job.is_new else {}
    encoding = given.encoding or remembered.get(memory.ENCODING)
    grid = opener(job.data, encoding, given.separator)
    if not remembered:
        return grid, given
    recalled = memory.recall(find_layouts(grid, given), remembered, kind)
    changes = {"encoding": encoding, "layouts": recalled.layouts, "answers": recalled.answers | given.answers}
    return grid, given.model_copy(update=changes)


def _may_store(job: Job, preview: Preview) -> bool:
    if job.store == "if_shown":
        return preview.is_settled and reading_hash(preview) == job.shown
    return job.store == "if_sure" and not preview.obstacles()


def _request(job: Job, preview: Preview, kind: str) -> ImportRequest:
    return ImportRequest(job.file_name, job.token, {} if job.is_new else memory.to_remember(preview, kind))


def _has_repeated_game(games: Sequence[GameResult]) -> bool:
    """Whether one date has a game twice, with no label to tell the two apart, as when both teams report."""
    unlabelled = [(game.date, side_totals(game)) for game in games if not game.name and len(game.sides) > 1]
    return len(set(unlabelled)) < len(unlabelled)


def _ask_about_lookalikes(preview: Preview, plan: ImportPlan, certainty: Certainty) -> Preview:
    """Adds a question if the file has games that look like stored ones."""
    if not plan.lookalikes:
        return preview
    first, others = plan.lookalikes[0], len(plan.lookalikes) - 1
    sides = "; ".join(f"{' & '.join(side.players)} {side.total:,}" for side in first.game.sides)
    shared = "the same players and scores as" if first.same_scores else "the same players or scores as"
    text = f"A result on {format_date(first.game.date)} ({sides}) has {shared} one"
    text += f" on {format_date(first.day)}."
    if others:
        text += f" More like this: {others:,}."
    options = {"skip": "Already counted: leave out", "keep": "Played again: count as new"}
    question = Question("lookalikes", f"{text} Is it counted twice?", options, "keep", certainty)
    return preview._replace(questions=[*preview.questions, question.answered_from(preview.choices.answers)])


def _with_problems(found: FileResults, problems: Sequence[Problem]) -> Preview:
    """Adds what the league has against the file: at the rows of a game, where it is about one."""
    notes, errors = {note.row: note for note in found.preview.bad_rows}, []
    for problem in problems:
        if not isinstance(problem, GameProblem):
            errors.append(problem.message)
            continue
        if problem.game is None:
            rows = [found.sit_out_rows[problem.sit_out or 0]]
        else:
            rows = found.game_rows[problem.game]
        for row in rows:
            notes.setdefault(row, RowNote(row, problem.message))
    return found.preview._replace(errors=errors, bad_rows=sorted(notes.values()))


def _additions(plan: ImportPlan, league: League, standings: Standings) -> Additions:
    games = plan.new_games
    return Additions(
        game_count=len(games),
        first_games=games[:GAMES_SHOWN],
        only_scores=all(len(game.sides) == 1 for game in games),
        days=sorted({game.date for game in games}),
        sit_out_count=len(plan.new_sit_outs),
        known_games=plan.known_games,
        new_names=plan.new_names,
        former_names=plan.former_names,
        league=league,
        standings=standings,
    )
