"""Names whatever an import does not read, if it could hold players, scores or their dates."""

from scorekeeper.spreadsheets.faults import listed
from scorekeeper.spreadsheets.review import Review
from scorekeeper.spreadsheets.roles import STATUS


def mention_left_out(review: Review, figures_too: bool) -> None:
    worksheets, columns = [], []
    for layout in review.layouts:
        if not layout.roles:
            worksheets.append(layout.title)
        elif not layout.having(STATUS):  # the other columns of a game's export are in its scores
            for column in layout.columns:
                if column.index in layout.roles or column.is_aside:
                    continue
                if column.is_wordy or (figures_too and (column.numbers or column.holds_dates)):
                    columns.append(column.name)
    if worksheets and len(review.layouts) > 1:
        review.warn(f"Sheets left out: {listed(worksheets)}.")
    if columns:
        review.warn(f"Columns left out: {listed(dict.fromkeys(columns))}.")
