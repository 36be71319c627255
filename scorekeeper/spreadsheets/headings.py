"""What people call the columns of a roster or a results file."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache

HEADER_ROWS = 50  # how far down a header is looked for
PIECED = 100  # the rank of a heading that is put together from words, below every listed one

# Where a file has two headings of one kind, the one listed first wins.
_LISTED = {
    "date": "date, game date, date played, played on, meeting date, match date, played, day, when, "
    "datum, fecha, дата, timestamp",
    "game": "game, game name, game id, match, match id, spiel, partie, juego, игра",
    "table": "table, tisch, mesa, стол",
    "round": "round, rnd, rd, hand, deal, runde, manche, ronda, раунд",
    "team": "team, team name, team id, side, pair, partnership, equipe, equipo, команда",
    "player": "player, player name, players name, full name, name, member name, member, participant, "
    "participant name, display name, person, attendee, who, spieler, joueur, jugador, nom, nombre, naam, "
    "игрок, фио",
    "first": "first name, first, given name, forename, fname, vorname, prenom, имя",
    "last": "last name, last, surname, family name, lname, nachname, apellido, фамилия, "
    "last initial, last name initial, surname initial",
    "score": "score, round score, final score, game score, team score, total score, point, pts, "
    "total points, total, punkte, puntos, очки, счет",
}
# The words of longer headings. Where several kinds meet, as in “Team A player 1”, the first here wins.
_WORDS = {
    "score": {"score", "scores", "scored", "points", "point", "pts", "total"},
    "partner": {"partner", "partners", "teammate", "mate"},
    "player": {"player", "players", "p", "member", "person"},
    "team": {"team", "side", "pair", "couple", "t"},
}
# Headings of the parts that a score is added up from.
PARTS = {"base", "basic", "count", "book", "books", "card", "cards", "bonus", "meld", "melds", "canastas"}
_ROUND_WORDS = {"round", "rnd", "rd", "r", "hand", "h", "deal"}
_IDLE_WORDS = {"s", "of", "the", "for", "name", "names", "final", "game", "no", "our", "my", "your", "own"}
_SYNONYMS = {
    "opponent": "opponents opp opps opposing opposition against vs versus them they their other",
    "winner": "winners winning",
    "loser": "losers losing",
    "away": "visitor visitors visiting",
    "ns": "north south",
    "ew": "east west",
}
# Neither names nor scores, so leaving them out needs no mention.
_ASIDE = re.compile(
    r"|no|nr|num|number|id|row|year|season|time|(home|cell|tele|mobile)?phone(no|number)?|mobile|cell|tel|"
    r"email(address)?|address|zip|postcode|notes?|comments?|remarks?|location|venue|where|city|paid"
)


@dataclass(frozen=True)
class ColumnHeading:
    text: str
    kind: str = ""  # blank if not known
    rank: int = PIECED
    qualifier: str = ""  # its other words: the “a” of “Team A score”, “opponent”, “ida”, “books”
    number: str = ""  # the 2 of “Player 2”
    round: int | None = None  # the 2 of “Hand 2”

    @property
    def is_listed(self) -> bool:
        return self.rank < PIECED

    @property
    def mark(self) -> str:
        """What ties a score to its players: “Player 1” and “Player 1 score” have the same."""
        return self.qualifier or self.number

    @property
    def is_aside(self) -> bool:
        return bool(self.text and _ASIDE.fullmatch(_letters(self.text)))


def _letters(text: str) -> str:
    """Without case, accents, punctuation or a remark in brackets."""
    text = re.sub(r"\(.*\)|\[.*\]", "", unicodedata.normalize("NFKD", text[:80]).casefold())
    return re.sub(r"[\W_]", "", text)


def _key(text: str) -> str:
    """Also without a plural, or a tail such as “No.”"""
    return re.sub(r"(?<=...)(s|no|nr|num|number)$", "", _letters(text))


_KINDS: dict[str, tuple[str, int]] = {}
for _kind, _texts in _LISTED.items():
    for _rank, _text in enumerate(_texts.split(", ")):
        _KINDS[_key(_text)] = _kind, _rank
_MEANINGS = {word: meaning for meaning, words in _SYNONYMS.items() for word in words.split()}


@lru_cache(maxsize=1024)
def _read_heading(text: str) -> ColumnHeading:
    kind, rank = _KINDS.get(_key(text), ("", PIECED))
    # “Player No.” is not the player, and “Games” is a count.
    numbers_players = kind == "player" and re.search(r"(#|no|nr|num|number)\W*$", text, re.IGNORECASE)
    if numbers_players or text.casefold() in ("games", "rounds"):
        return ColumnHeading(text, qualifier=_letters(text))
    pieced = _piece_together(text)
    # The brackets of “Score (Team A)” matter, unlike those of “Name (required)”.
    marked = pieced.round or pieced.number or pieced.qualifier in (*"abcdefgh12345678", *_SYNONYMS, *PARTS)
    return ColumnHeading(text, kind, rank) if kind and not (marked and len(pieced.number) < 2) else pieced


def read_heading(text: str) -> ColumnHeading:
    return replace(_read_heading(text[:80]), text=text)


def _piece_together(text: str) -> ColumnHeading:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", text).casefold()
    words = re.findall(r"[0-9]{1,9}|[^\W\d_]+", re.sub(r"\b(n\W*s|e\W*w)\b", _joined, spaced))
    kinds, others, number, round_number = set(), [], "", None
    for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False):
        if word.isdecimal():
            if before in _ROUND_WORDS:
                round_number = int(word)
            elif before in _WORDS["team"]:
                others.append(word)
            elif before == "game":
                others.append(f"game {word}")
            else:
                number = word
        elif found := [kind for kind, known in _WORDS.items() if word in known]:
            kinds.update(found)
        elif word not in _IDLE_WORDS and not (word in _ROUND_WORDS and after.isdecimal()):
            others.append(_MEANINGS.get(word, word))
    if round_number:
        kinds.add("score")
    if not kinds and not others and "name" in words:
        kinds.add("player")
    kind = next((kind for kind in _WORDS if kind in kinds), "")
    return ColumnHeading(text, kind, PIECED, " ".join(dict.fromkeys(others)), number, round_number)


def _joined(letters: re.Match[str]) -> str:
    return letters[0][0] + letters[0][-1]


def listed_kinds(cells: Iterable[str]) -> set[str]:
    """The kinds of column that these cells name by a listed heading."""
    headings = (_read_heading(cell[:80]) for cell in cells)
    return {heading.kind for heading in headings if heading.is_listed}
