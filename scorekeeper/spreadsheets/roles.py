"""What a column can be to an import. Every layout is some choice of these."""

from typing import NamedTuple

from scorekeeper.rules.game import MAX_SIDES


class Role(NamedTuple):
    kind: str
    side: int = 1  # which of the row's sides a player or a score belongs to

    @property
    def code(self) -> str:
        """Its name in a form."""
        return self.kind if self.side == 1 else f"{self.kind}{self.side}"


DATE, GAME, TABLE, ROUND, TEAM = map(Role, ("date", "game", "table", "round", "team"))
PLAYER, PARTNER, FIRST_NAME, LAST_NAME = map(Role, ("player", "partner", "first", "last"))
SCORE = Role("score")  # several columns of one side are added up
OPPONENT, OPPONENT_SCORE = Role("player", 2), Role("score", 2)
PLAYERS_SCORE = Role("players_score")  # the heading is the player
STATUS = Role("status")  # whether a row of a game's export counts

Roles = dict[int, Role]  # by column; one without a role is left out

ROSTER_ROLES = {
    PLAYER: "Player",
    FIRST_NAME: "First name",
    LAST_NAME: "Last name",
    PARTNER: "Partner",
    TEAM: "Team",
}
RESULTS_ROLES = {
    DATE: "Date",
    GAME: "Game",
    TABLE: "Table",
    ROUND: "Round of a game",
    **ROSTER_ROLES,
    PLAYER: "Player or pair",
    SCORE: "Score",
    OPPONENT: "Opponent",
    OPPONENT_SCORE: "Opponent’s score",
    PLAYERS_SCORE: "This person’s score",
    STATUS: "Counted or not",
}
for _side in range(3, MAX_SIDES + 1):
    RESULTS_ROLES[Role("player", _side)] = f"Player on side {_side}"
    RESULTS_ROLES[Role("score", _side)] = f"Score of side {_side}"
