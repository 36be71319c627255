"""Lists what one row of a file can be, and what each of its columns can hold."""

from typing import Literal

from scorekeeper.rules.game import MAX_SIDES

# What one row is. A roster's rows are "player", and "nothing" leaves the layout out.
Shape = Literal["player", "game", "round", "across", "nothing"]

LEFT_OUT = ""
SIDES = range(1, MAX_SIDES + 1)


def of_side(role: str, side: int) -> str:
    """Returns “player” or “score” for one of a row's sides, such as “score_2”."""
    return role if side == 1 else f"{role}_{side}"


LABELS = ("date", "game", "table", "round", "team")  # what a merged cell may say for several rows
OWN_NAMES = ("player", "partner", "first_name", "last_name")
NAMES = (*OWN_NAMES, *(of_side("player", side) for side in SIDES[1:]))
SCORES = tuple(of_side("score", side) for side in SIDES)
NAMED_SCORE = "named_score"  # the heading names whoever made it

_WHEN = {"date": "Date", "game": "Game", "table": "Table"}
_NAMED = {NAMED_SCORE: "This person's score"}
_OPPONENT = {"score": "Score", "player_2": "Opponent", "score_2": "Opponent's score"}
_TEAMS = {}
for _side in SIDES:
    _TEAMS[of_side("player", _side)] = f"Who: team {_side}"
    _TEAMS[of_side("score", _side)] = f"Score: team {_side}"

# The roles on offer, with their labels.
ROSTER_ROLES = {
    "player": "Player or pair",
    "partner": "Partner",
    "first_name": "First name",
    "last_name": "Last name",
    "team": "Team label",
}
_ONE_SIDE = ROSTER_ROLES | _OPPONENT | {"status": "Status"}
RESULTS_ROLES: dict[Shape, dict[str, str]] = {
    "player": _WHEN | _ONE_SIDE | {"stage": "Stage"},
    "game": _WHEN | _NAMED | _TEAMS,
    "round": _WHEN | {"round": "Round"} | _NAMED | _ONE_SIDE | dict(list(_TEAMS.items())[4:]),
    "across": _WHEN | ROSTER_ROLES | {"score": "One game's score"},
    "nothing": {},
}
