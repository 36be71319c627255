"""Finds a tab's headings, and reads those that are plain English. They only suggest a column's role."""

import re
from functools import lru_cache
from typing import NamedTuple

from scorekeeper.spreadsheets.cells import parse_figure
from scorekeeper.spreadsheets.dates import find_date
from scorekeeper.spreadsheets.files.grid import Row

HEADING_ROWS = 50  # how far down the headings are looked for
NAME_KINDS = ("player", "partner", "team", "first_name", "last_name")

_NUMBER = "( (no|nr|num|number|id|name))?"
_POINTS = "(scores?|points|pts)"
# What each kind of heading says, once any mark of its side is taken out.
_KINDS = {
    "date": "((game|meeting|match) )?date( played)?|played( on)?|day|when|week of",
    "timestamp": "time ?stamp",
    "game": f"(game|match){_NUMBER}",
    "week": f"(week|session){_NUMBER}",
    "table": f"table{_NUMBER}",
    "round": f"(round|rnd|rd){_NUMBER}",
    "hand": f"(hand|deal){_NUMBER}",
    "team": f"(team|side|pair|couple|partnership){_NUMBER}",
    "player": r"((player|member|participant|full)( s)? )?names?|(team )?players?( \d)?|member|participant",
    "partner": "(partner|teammate)(( s)? name)?",
    "first_name": "(partner( s)? )?(first|given|fore) ?(name)?",
    "last_name": "(partner( s)? )?((last|family|sur) ?name|last)( initial)?",
    "score": f"((player|team|game|round|hand|final) )?{_POINTS}( for)?",
    "total": f"((player|team|game|final) )?total( {_POINTS})?",
    "part": f"((player|team) )?({_POINTS} )?(base|count|books|cards|bonus)",
    # A score pad may head each round with its minimum meld.
    "one_round": rf"({_POINTS} )?(round|rd|r|hand) \d+( {_POINTS})?|50|90|120|150",
    "one_game": rf"(game|g|week|wk) \d+( {_POINTS})?",
    "statistic": "rank|place|wins|losses|w l|games( played| won)?|average|avg|spread|margin|"
    "(point )?difference|(running|season|grand) total|(high|low|best) (score|game)|min(imum)?( meld)?",
    "aside": "(player |member )?(no|num|number|id)|year|season|time|event|notes?|comments?|remarks?|"
    "((home|cell|tele|mobile) ?)?phone( no| number)?|mobile|cell|e ?mail( address)?|address|city|town|state|"
    "zip|location|venue|(dues|fees?)( paid)?|paid|kitty|pot|minutes",
    "status": "status",
}
# “Team B”, “Player 2” and “Score (B)”, but not “Hand 2”.
_SIDE_NUMBER = re.compile(rf"\b(team|side|pair|couple|player|partner|name|total|{_POINTS}) (?P<n>[a-h1-8])\b")
_SIDE_WORDS = {
    1: re.compile(r"\b(winners?|winning|home)\b(?! ?phone)( \d$)?"),
    2: re.compile(r"\b(opponents?|opp|against|losers?|losing|away)\b( s\b)?( \d$)?"),
}
# What follows the name in a heading such as “Ann's score” or “Ann R2”.
_AFTER_NAME = re.compile(rf"(['’]s)?[ :_-]+({_POINTS}|total|base|count|(round|hand|r) ?\d+)$", re.IGNORECASE)


class Heading(NamedTuple):
    text: str
    kind: str = ""  # blank if it is not known
    side: int = 0  # 0 if it does not say
    date: str = ""  # as it is written, above a date's scores

    @property
    def name(self) -> str:
        """Whose score the column holds, if the heading names somebody."""
        return _AFTER_NAME.sub("", self.text)


@lru_cache(maxsize=1024)
def read_heading(text: str) -> Heading:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text[:80].replace("#", " no "))
    words = " ".join(re.findall(r"\d+|[^\W\d_]+", spaced.casefold()))
    words = re.sub(r"\bp (?=\d)", "player ", words)
    side = 0
    for number, pattern in _SIDE_WORDS.items():
        if pattern.search(words):
            side, words = number, pattern.sub("", words).strip() or "player"
    if numbered := _SIDE_NUMBER.search(words):
        side = side or "abcdefgh12345678".index(numbered["n"]) % 8 + 1
        words = _SIDE_NUMBER.sub(r"\1", words, count=1)
    for kind, kind_pattern in _KINDS.items():
        if re.fullmatch(kind_pattern, words):
            return Heading(text, kind, side)
    date = find_date(text) if parse_figure(text) is None else ""
    return Heading(text, "one_date" if date else "", date=date)


def find_heading_row(rows: list[Row]) -> Row | None:
    """Returns the row near the top with the most known headings, or else the first of words above figures."""
    top = rows[:HEADING_ROWS]
    best, best_merit = None, (0, 0)
    for row in top:
        words = [read_heading(cell) for cell in row.filled if parse_figure(cell) is None]
        known = [heading for heading in words if heading.kind not in ("", "one_date")]
        dates = [heading for heading in words if heading.kind == "one_date"]
        if (len(dates) > 1 or known[:1] == words[:1]) and not _has_scores(row):  # names down, dates across
            known += dates[:2]
        if len(row.filled) == 1:  # above a plain list
            could_be = bool(known) and known[0].kind in NAME_KINDS and not known[0].side
        elif len(known) == 1:  # unlike “Game 1” beside scores, or “Member” beside one name after another
            recurs = any(known[0].text in other.cells and other.cells != row.cells for other in top)
            could_be = not recurs and not _has_scores(row)
        else:
            could_be = bool(known) or (not _has_scores(row) and _has_scores(top[-1]))
        merit = len(known) if len(row.filled) > 1 else 0, len(row.filled)
        if could_be and merit > best_merit:
            best, best_merit = row, merit
    return best


def _has_scores(row: Row) -> bool:
    return any(parse_figure(cell) is not None and not read_heading(cell).kind for cell in row.filled)
