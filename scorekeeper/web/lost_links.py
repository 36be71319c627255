"""Every private link, for whoever runs the server. No page that a phone can reach may list these."""

from dataclasses import dataclass

from scorekeeper.store.games import date_of
from scorekeeper.store.house_rules import list_all_house_rules
from scorekeeper.store.leagues.access import list_all_leagues
from scorekeeper.store.links import list_all_games
from scorekeeper.web.addresses import public_url


@dataclass(frozen=True)
class Link:
    kind: str
    url: str
    name: str


def every_link() -> list[Link]:
    """Leagues and games, oldest first, then house rules by name."""
    links = []
    for league in list_all_leagues():
        links.append(Link("League", public_url("league.show", key=league.key), league.name))
    for game in list_all_games():
        day = date_of(game.created)
        deleted = " (deleted)" if game.deleted else ""
        links.append(Link("Game", public_url("game.show", key=game.key), f"{day}  {game.name}{deleted}"))
    for name, key in list_all_house_rules():
        links.append(Link("Rules", public_url("house_rules.about", key=key), name))
    return links
