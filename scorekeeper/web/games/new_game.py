"""Starting a game, or a rematch."""

from collections.abc import Sequence
from typing import Any

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import (
    FieldList,
    FormField,
    RadioField,
    SelectChoice,
    SelectField,
    SelectMultipleField,
    StringField,
)

from scorekeeper.errors import Conflict, Invalid, Problem
from scorekeeper.rules.game import MAX_PLAYERS, MAX_SIDES, MIN_SIDES, Side
from scorekeeper.rules.house_rules.listing import unique_labels
from scorekeeper.rules.house_rules.switch import rules_for_next_game
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.ruleset import MAX_AT_TABLE, Rules
from scorekeeper.rules.sides import generated_name, moved_partners, repeated_names
from scorekeeper.store.games.game import GameListing, StoredGame, create_game_once, find_game, require_scorer
from scorekeeper.store.games.rematches import find_rematch, start_rematch
from scorekeeper.store.house_rules import find_rules
from scorekeeper.store.keys import new_key
from scorekeeper.store.leagues.family import list_own_families
from scorekeeper.store.leagues.joined_games import join_league
from scorekeeper.store.leagues.league import League
from scorekeeper.web.games import recent_games
from scorekeeper.web.games.side_forms import NamesForm, SideForm
from scorekeeper.web.house_rules.editing import saved_and_presets
from scorekeeper.web.support.device_cookies import remember, remembered
from scorekeeper.web.support.idempotency import idempotency_key
from scorekeeper.web.support.security import limit_creation_rate

pages = Blueprint("new_game", __name__)

SHORTEST_TOKEN = 20
_AS_THE_RULES_SAY = 0
OF_A_GAME = "game-"  # then its key: rules that were changed in that game, and saved nowhere else


def _numbers(least: int, most: int) -> list[SelectChoice]:
    return [SelectChoice(str(number)) for number in range(least, most + 1)]


class SidesForm(NamesForm):
    count = SelectField("Sides", coerce=int, choices=_numbers(MIN_SIDES, MAX_SIDES), default=MIN_SIDES)
    side_size = SelectField(
        "Players on a side", coerce=int, choices=_numbers(0, MAX_PLAYERS), default=_AS_THE_RULES_SAY
    )
    sides = FieldList(FormField(SideForm), min_entries=MAX_SIDES, max_entries=MAX_SIDES)

    @property
    def side_count(self) -> int:
        """As many as were asked for, or more if later ones have names."""
        count = self.count.data if self.count.data in range(MIN_SIDES, MAX_SIDES + 1) else MIN_SIDES
        for number, side in enumerate(self.sides, 1):
            if side.team.data or side.players.data:
                count = max(count, number)
        return count

    def read_game(self, rules: Rules) -> tuple[Rules, list[Side]]:
        """A side with no players named has its size from the rules, so they take the size asked for."""
        size = self.side_size.data or rules.side_size
        sides = self.read(self.side_count, alone=size == 1)
        if not all(side.players for side in sides):
            rules = recent_games.with_side_size(rules, size)
        return rules, sides

    def problems(self) -> list[Problem]:
        problems = super().problems()
        for field in self:
            if field is not self.sides and field.errors:
                problems.append(Problem(None, f"{field.label.text}: choose one of those offered."))
        return problems


class NewGameForm(SidesForm):
    rules = RadioField("Rules")
    readings = SelectMultipleField(choices=list(map(SelectChoice, PRESETS)))  # whose other reading is ticked
    record = StringField(default="")  # the key of the family's record that it counts in, if any

    def chosen_rules(self, offered: dict[str, Rules]) -> Rules:
        if self.rules.data in (self.readings.data or ()):
            return recent_games.with_alternative(self.rules.data)
        return offered[self.rules.data]


@pages.route("/games/new", methods=["GET", "POST"])
def form() -> ResponseReturnValue:
    families = list_own_families(remembered("leagues"))
    of_family = recent_games.latest_of(families[0]) if families else []
    games = of_family + recent_games.recent_games()
    last = recent_games.last_game(games)
    offered = _offered_rules(games, last)
    players = recent_games.players_of((side for game in games for side in game.sides), families)
    shown = _first_shown(last, offered) if request.method == "GET" else {}
    if families and request.method == "GET":
        shown["record"] = families[0].key
    new = NewGameForm(request.form or None, known_names=players, **shown)
    new.rules.choices = list(map(SelectChoice, offered))
    if request.method == "POST" and new.validate():
        rules, sides = new.read_game(new.chosen_rules(offered))
        if new.accepts_repeats(sides):
            limit_creation_rate()
            return _open(_create(rules, sides, new.record.data or "", families).key)
    chosen = new.rules.data if new.rules.data in offered else next(iter(offered))
    unsure = bool(new.rules.errors) or not (last or request.values.get("rules"))
    more = {"choosing": unsure, "of_a_game": OF_A_GAME, "families": families}
    return _page("game/new.html", new, players, offered, chosen, **more)


def key_for(token: str) -> str:
    """The scoring key of the game that a phone starts with this random token, however often it asks."""
    return idempotency_key(f"game {token}")


def _create(rules: Rules, sides: Sequence[Side], record: str, families: list[League]) -> StoredGame:
    """Nothing about a record holds a game up: it starts without, and says so."""
    token = request.form.get("token", "")  # added by the service worker
    stored = create_game_once(key_for(token) if len(token) >= SHORTEST_TOKEN else new_key(), rules, sides)
    if record in [family.key for family in families]:
        remember("leagues", record)
        try:
            join_league(record, stored.key)
        except (Invalid, Conflict) as refusal:
            flash(f"Not in the record. {refusal}")
    elif record:
        flash("This game is not in the record, whose link was replaced or deleted.")
    return stored


def _offered_rules(games: list[GameListing], last: GameListing | None) -> dict[str, Rules]:
    offered = saved_and_presets()
    asked = request.form.get("rules") or request.args.get("rules", "")
    if asked and asked not in offered and not asked.startswith(OF_A_GAME):
        offered = {asked: find_rules(asked)} | offered
    for game in games:
        key = OF_A_GAME + game.key
        if key == asked or (game is last and not recent_games.find_choice(game.rules, offered)):
            offered = {key: rules_for_next_game(game.rules)} | offered
    return offered


def _first_shown(last: GameListing | None, offered: dict[str, Rules]) -> dict[str, Any]:
    """The rules in the address, or else the last game's, since a table seldom changes them."""
    asked = request.args.get("rules")
    choice = recent_games.find_choice(last.rules, offered) if last else None
    if not last or not choice or (asked and asked != choice.key):
        return {"rules": asked or next(iter(PRESETS))}
    size = recent_games.usual_side_size(last.rules, last.sides)
    # Each name that is tapped adds its own side, and one left over would keep the game out of the record.
    were_named = all(side.players for side in last.sides)
    return {
        "rules": choice.key,
        "count": MIN_SIDES if were_named else len(last.sides),
        "readings": [choice.key] if choice.alternative else [],
        "side_size": _AS_THE_RULES_SAY if size == offered[choice.key].side_size else size,
    }


@pages.post("/games/<key:key>/rematch")
def rematch(key: str) -> ResponseReturnValue:
    stored = require_scorer(find_game(key))
    return _rematch(stored, rules_for_next_game(stored.game.rules), stored.game.sides)


@pages.route("/games/<key:key>/new-partners", methods=["GET", "POST"])
def new_partners(key: str) -> ResponseReturnValue:
    stored = require_scorer(find_game(key))
    game, rules = stored.game, rules_for_next_game(stored.game.rules)
    if request.method == "GET" and (started := find_rematch(stored)):
        flash("The rematch had already been started. To change its partners, see Change names, under More.")
        return _open(started.key)
    recent_sides = [side for listed in recent_games.recent_games() for side in listed.sides]
    players = recent_games.players_of([*game.sides, *recent_sides], list_own_families(remembered("leagues")))
    new = SidesForm(
        request.form,
        known_names=players,
        count=len(game.sides),
        side_size=recent_games.usual_side_size(rules, game.sides),
        sides=[{"players": partners} for partners in moved_partners(game.sides)],
    )
    if request.method == "POST" and new.validate():
        rules, sides = new.read_game(rules)
        if new.accepts_repeats(sides, repeated_names(game.sides)):
            return _rematch(stored, rules, sides)
    return _page("game/new_partners.html", new, players, {"same": rules}, "same", stored=stored)


def _rematch(stored: StoredGame, rules: Rules, sides: Sequence[Side]) -> ResponseReturnValue:
    limit_creation_rate()
    started = start_rematch(stored.key, rules, sides, remembered("leagues"))
    if started.game.sides != tuple(sides):
        flash("The rematch had already been started, with other names. See Change names, under More.")
    elif stored.joined and not started.joined:
        flash(f"This game does not count in {stored.title}. See Family record, under More.")
    return _open(started.key)


def _open(key: str) -> ResponseReturnValue:
    return redirect(url_for("game.show", key=key), 303)


def _page(
    template: str, new: SidesForm, players: list[str], offered: dict[str, Rules], chosen: str, **more: Any
) -> ResponseReturnValue:
    decks = {}  # by the number of players, with 0 where the rules give too few
    for key, rules in offered.items():
        counts = range(MAX_AT_TABLE + 1)
        decks[key] = [rules.decks_for(count) if rules.has_cards_for(count) else 0 for count in counts]
    page = render_template(
        template,
        form=new,
        players=players,
        offered=offered,
        labels=unique_labels(offered),
        chosen=chosen,
        decks=decks,
        presets=PRESETS,
        generated_name=generated_name,
        **more,
    )
    return page, 422 if request.method == "POST" else 200
