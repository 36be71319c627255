"""What this device's recent games suggest for its next one: the players and the rules."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import mode

from scorekeeper.rules.game import Side
from scorekeeper.rules.house_rules.document import parse_rules
from scorekeeper.rules.house_rules.listing import find_rules_key
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.ruleset import Rules
from scorekeeper.store.games.game import GameListing, list_games
from scorekeeper.store.leagues.family import latest_game_key
from scorekeeper.store.leagues.league import League
from scorekeeper.text.names import name_key, strip_invisible
from scorekeeper.web.support.device_cookies import remembered

MAX_OFFERED_PLAYERS = 40


@dataclass(frozen=True)
class RulesChoice:
    key: str
    alternative: bool = False  # whether the preset's other reading is ticked


def recent_games() -> list[GameListing]:
    """Those that this device keeps score of, the newest first."""
    games = [game for game in list_games(remembered("games")) if game.can_score and not game.deleted]
    return sorted(games, key=lambda game: game.created, reverse=True)


def latest_of(family: League) -> list[GameListing]:
    """The record's latest game, if it has one, whichever phone kept its score."""
    key = latest_game_key(family)
    return list_games([key]) if key else []


def last_game(games: list[GameListing]) -> GameListing | None:
    """A league chose its own rules, so its games count only where there is no other."""
    for game in games:
        if not game.in_league:
            return game
    return games[0] if games else None


def players_of(sides: Iterable[Side], families: Sequence[League]) -> list[str]:
    """Each player once, as first spelt. The families' come first, less those who no longer play."""
    names = [player.name for family in families for player in family.roster.active]
    for side in sides:
        for name in side.players:
            if not any(family.roster.once_named(name) for family in families):
                names.append(name)
    players: dict[str, str] = {}
    for name in names:
        players.setdefault(name_key(name), strip_invisible(name))
    return list(players.values())[:MAX_OFFERED_PLAYERS]


def usual_side_size(rules: Rules, sides: Iterable[Side]) -> int:
    return mode(len(side.players) or rules.side_size for side in sides)


def with_alternative(key: str) -> Rules:
    """A preset under its other reading, if it has one."""
    preset = PRESETS[key]
    return parse_rules({"based_on": key} | preset.alternative.patch) if preset.alternative else preset.rules


def with_side_size(rules: Rules, side_size: int) -> Rules:
    return rules.model_copy(update={"side_size": side_size})


def find_choice(rules: Rules, offered: Mapping[str, Rules]) -> RulesChoice | None:
    """The choice on the new-game page that gives these rules. The size of a side is asked for apart."""
    resized = {key: with_side_size(other, rules.side_size) for key, other in offered.items()}
    if key := find_rules_key(rules, offered) or find_rules_key(rules, resized):
        return RulesChoice(key)
    alternative = with_side_size(with_alternative(rules.based_on), rules.side_size)
    if key := find_rules_key(rules, {rules.based_on: alternative}):
        return RulesChoice(key, alternative=True)
    return None
