"""Suggests the players and rules of a new game, from this device's recent games."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import mode

from scorekeeper.rules.game import Side
from scorekeeper.rules.house_rules.document import parse_rules
from scorekeeper.rules.house_rules.listing import find_rules_key
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.ruleset import Rules
from scorekeeper.store.games.game import GameListing, list_games
from scorekeeper.store.leagues.family import find_latest_game_key
from scorekeeper.store.leagues.league import League
from scorekeeper.text.names import name_key, strip_invisible
from scorekeeper.web.support.device_cookies import remembered

MAX_SUGGESTED_PLAYERS = 40


@dataclass(frozen=True)
class RulesChoice:
    key: str
    alternative: bool = False  # whether the preset's alternative reading is checked


def recent_games() -> list[GameListing]:
    """Returns the games that this device keeps score of, the newest first."""
    games = [game for game in list_games(remembered("games")) if game.can_score and not game.deleted]
    return sorted(games, key=lambda game: game.created, reverse=True)


def latest_family_games(family: League) -> list[GameListing]:
    """Returns a list of the record's latest game, whichever phone scored it. It is empty for a new record."""
    key = find_latest_game_key(family)
    return list_games([key]) if key else []


def last_game(games: list[GameListing]) -> GameListing | None:
    """Returns the game to take rules from. A league chose its own, so its games are the last resort."""
    games = [game for game in games if len(game.sides) > 1]  # a lone score says nothing of the teams' size
    for game in games:
        if not game.seated_by_league:
            return game
    return games[0] if games else None


def sides_of(games: Iterable[GameListing]) -> list[Side]:
    return [side for game in games for side in game.sides]


def suggested_players(sides: Iterable[Side], families: Sequence[League]) -> list[str]:
    """Returns the names to offer: the families' active players, then those from `sides` who are in no family.

    Each is listed once, in its first spelling.
    """
    names = [player.name for family in families for player in family.roster.active]
    for side in sides:
        for name in side.players:
            if not any(family.roster.once_named(name) for family in families):
                names.append(name)
    players: dict[str, str] = {}
    for name in names:
        players.setdefault(name_key(name), strip_invisible(name))
    return list(players.values())[:MAX_SUGGESTED_PLAYERS]


def usual_side_size(rules: Rules, sides: Iterable[Side]) -> int:
    return mode(len(side.players) or rules.side_size for side in sides)


def with_alternative(key: str) -> Rules:
    """Returns a preset's rules under its alternative reading, if it has one."""
    preset = PRESETS[key]
    if not preset.alternative:
        return preset.rules
    return parse_rules({"based_on": key} | preset.alternative.patch)


def with_side_size(rules: Rules, side_size: int) -> Rules:
    return rules.model_copy(update={"side_size": side_size})


def find_choice(rules: Rules, offered: Mapping[str, Rules]) -> RulesChoice | None:
    """Returns the new-game page's choice that gives these rules. Side size has a field of its own."""
    resized = {key: with_side_size(other, rules.side_size) for key, other in offered.items()}
    if key := find_rules_key(rules, offered) or find_rules_key(rules, resized):
        return RulesChoice(key)
    alternative = with_side_size(with_alternative(rules.based_on), rules.side_size)
    if key := find_rules_key(rules, {rules.based_on: alternative}):
        return RulesChoice(key, alternative=True)
    return None
