"""What people call the columns of a roster or a results file."""

import re
import unicodedata
from collections.abc import Sequence

HEADER_ROWS = 50  # how far down a header is looked for

# Where a file has two headings for one column, the one listed first wins.
_HEADINGS = {
    "date": "date, game date, date played, played on, meeting date, match date, played, day, when, "
    "datum, fecha, дата",
    "game": "game, game name, game id, match, match id, spiel, partie, juego, игра",
    "table": "table, tisch, mesa, стол",
    "round": "round, rnd, rd, hand, deal, runde, manche, ronda, раунд",
    "team": "team, team name, team id, side, pair, partnership, equipe, equipo, команда",
    "player": "player, player name, players name, full name, name, member name, member, participant, "
    "participant name, display name, person, attendee, who, spieler, joueur, jugador, nom, nombre, naam, "
    "игрок, фио",
    "first": "first name, first, given name, forename, fname, vorname, prenom, имя",
    "last": "last name, last, surname, family name, lname, nachname, apellido, фамилия",
    "score": "score, round score, final score, game score, team score, total score, point, pts, "
    "total points, total, punkte, puntos, очки, счет",
}


def _key(heading: str) -> str:
    """Without case, accents, punctuation, a plural, or a tail such as “No.” or “(required)”."""
    text = re.sub(r"\(.*\)|\[.*\]", "", unicodedata.normalize("NFKD", heading[:80]).casefold())
    return re.sub(r"(?<=...)(s|no|nr|num|number)$", "", re.sub(r"[\W_]", "", text))


_COLUMNS = {
    _key(heading): (rank, column)
    for column, headings in _HEADINGS.items()
    for rank, heading in enumerate(headings.split(", "))
}


def columns_in(cells: Sequence[str]) -> dict[str, list[int]]:
    """Each known column that these cells name, with its place. Several places mean a doubled heading."""
    found: dict[str, dict[int, list[int]]] = {}
    for index, cell in enumerate(cells):
        rank, column = _COLUMNS.get(_key(cell), (0, ""))
        # “Player No.” is not the player, and “Games” is a count.
        if column == "player" and re.search(r"(#|no|nr|num|number)\W*$", cell[-20:], re.IGNORECASE):
            continue
        if column and cell.casefold() not in ("games", "rounds"):
            found.setdefault(column, {}).setdefault(rank, []).append(index)
    return {column: places[min(places)] for column, places in found.items()}
