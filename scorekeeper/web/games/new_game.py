"""The pages that start a new game or a rematch."""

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
from scorekeeper.rules.sides import default_side_name, repeated_names, rotate_partners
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
from scorekeeper.web.rules_setup import leave_for_questions
from scorekeeper.web.support.device_cookies import remember, remembered
from scorekeeper.web.support.form_drafts import delete_draft, find_draft, save_draft
from scorekeeper.web.support.idempotency import key_for_request
from scorekeeper.web.support.request_limits import limit_creation_rate

pages = Blueprint("new_game", __name__)

MIN_TOKEN_LENGTH = 20
_AS_THE_RULES_SAY = 0
# With a game's key after it, the choice of rules that were changed in that game and saved nowhere else.
GAME_RULES_PREFIX = "game-"


def _number_choices(minimum: int, maximum: int) -> list[SelectChoice]:
    return [SelectChoice(str(number)) for number in range(minimum, maximum + 1)]


class SidesForm(NamesForm):
    """Asks how many sides there are, of what size, and who is on them."""

    count = SelectField("Teams", coerce=int, choices=_number_choices(MIN_SIDES, MAX_SIDES), default=MIN_SIDES)
    side_size = SelectField(
        "Players on a team", coerce=int, choices=_number_choices(0, MAX_PLAYERS), default=_AS_THE_RULES_SAY
    )
    sides = FieldList(FormField(SideForm), min_entries=MAX_SIDES, max_entries=MAX_SIDES)

    @property
    def side_count(self) -> int:
        """The number of sides that was chosen, or more if later sides have names."""
        count = self.count.data if self.count.data in range(MIN_SIDES, MAX_SIDES + 1) else MIN_SIDES
        for number, side in enumerate(self.sides, 1):
            if side.team.data or side.players.data:
                count = max(count, number)
        return count

    def to_rules_and_sides(self, rules: Rules) -> tuple[Rules, list[Side]]:
        """Returns the game's rules and sides.

        A side with no players named gets its size from the rules, so the chosen size is put in them.
        """
        size = self.side_size.data or rules.side_size
        sides = self.to_sides(self.side_count, alone=size == 1)
        if not all(side.players for side in sides):
            rules = recent_games.with_side_size(rules, size)
        return rules, sides

    def problems(self) -> list[Problem]:
        problems = super().problems()
        for field in self:
            if field.name == "rules" and field.errors and not field.raw_data:
                problems.append(Problem("set-up", "Set up your rules, or pick a named version."))
            elif field is not self.sides and field.errors:
                problems.append(Problem(None, f"{field.label.text}: choose one of those offered."))
        return problems


class NewGameForm(SidesForm):
    rules = RadioField("Rules")
    # The presets whose alternative reading is checked.
    readings = SelectMultipleField(choices=[SelectChoice(key) for key in PRESETS])
    record = StringField(default="")  # the key of the family's record that it counts in, if any

    def chosen_rules(self, offered: dict[str, Rules]) -> Rules:
        if self.rules.data in (self.readings.data or ()):
            return recent_games.with_alternative(self.rules.data)
        return offered[self.rules.data]


@pages.route("/games/new", methods=["GET", "POST"])
def form() -> ResponseReturnValue:
    families = list_own_families(remembered("leagues"))
    family_games = recent_games.latest_family_games(families[0]) if families else []
    games = family_games + recent_games.recent_games()
    last_game = recent_games.last_game(games)
    offered = _offered_rules(games, last_game)
    players = recent_games.suggested_players(recent_games.sides_of(games), families)

    initial_values = {}
    if request.method == "GET":
        initial_values = _initial_values(last_game, offered)
        if families:
            initial_values["record"] = families[0].key
    draft = find_draft()
    game_form = NewGameForm(request.form or draft, known_names=players, **initial_values)
    game_form.rules.choices = [SelectChoice(key) for key in offered]

    if request.method == "POST" and game_form.validate():
        rules, sides = game_form.to_rules_and_sides(game_form.chosen_rules(offered))
        if game_form.check_repeats(sides):
            limit_creation_rate()
            stored = _create_game(rules, sides, game_form.record.data or "", families)
            delete_draft()
            return _redirect_to_game(stored.key)

    chosen = game_form.rules.data if game_form.rules.data in offered else None
    return _render_form(
        "game/new.html",
        game_form,
        players,
        offered,
        chosen,
        rules_list_open=bool(game_form.rules.errors),
        has_draft=bool(draft),
        game_rules_prefix=GAME_RULES_PREFIX,
        families=families,
    )


@pages.post("/games/new/rules")
def leave_for_rules() -> ResponseReturnValue:
    """Keeps the form's typing, and opens the questions or the full editor.

    It has an address of its own, because with no connection the service worker starts a game for the form's.
    """
    key = request.form.get("edit")
    if not key:
        return leave_for_questions("game")
    fields = request.form.copy()
    if fields.get("side_size") == str(find_rules(key).side_size):
        fields["side_size"] = str(_AS_THE_RULES_SAY)  # the editor asks for it too
    save_draft(url_for(".form"), fields)
    return redirect(url_for("house_rules.edit", key=key), 303)


@pages.post("/games/<key:key>/rematch")
def rematch(key: str) -> ResponseReturnValue:
    stored = require_scorer(find_game(key))
    return _start_rematch(stored, rules_for_next_game(stored.game.rules), stored.game.sides)


@pages.route("/games/<key:key>/new-partners", methods=["GET", "POST"])
def new_partners(key: str) -> ResponseReturnValue:
    stored = require_scorer(find_game(key))
    game = stored.game
    rules = rules_for_next_game(game.rules)
    existing_rematch = find_rematch(stored) if request.method == "GET" else None
    if existing_rematch:
        flash("The rematch had already been started. To change its partners, see Change names, under More.")
        return _redirect_to_game(existing_rematch.key)
    recent_sides = recent_games.sides_of(recent_games.recent_games())
    families = list_own_families(remembered("leagues"))
    players = recent_games.suggested_players([*game.sides, *recent_sides], families)
    sides_form = SidesForm(
        request.form,
        known_names=players,
        count=len(game.sides),
        side_size=recent_games.usual_side_size(rules, game.sides),
        sides=[{"players": partners} for partners in rotate_partners(game.sides)],
    )
    if request.method == "POST" and sides_form.validate():
        rules, sides = sides_form.to_rules_and_sides(rules)
        if sides_form.check_repeats(sides, already_accepted=repeated_names(game.sides)):
            return _start_rematch(stored, rules, sides)
    return _render_form("game/new_partners.html", sides_form, players, {"same": rules}, "same", stored=stored)


def key_for_token(token: str) -> str:
    """Returns the scoring key for a phone's random token, so that a repeated request makes only one game."""
    return key_for_request(f"game {token}")


def _create_game(rules: Rules, sides: Sequence[Side], record_key: str, families: list[League]) -> StoredGame:
    """Creates the game and adds it to the family's record. If it cannot join, it starts all the same."""
    token = request.form.get("token", "")  # added by the service worker
    key = key_for_token(token) if len(token) >= MIN_TOKEN_LENGTH else new_key()
    stored = create_game_once(key, rules, sides)
    if record_key in [family.key for family in families]:
        remember("leagues", record_key)
        try:
            join_league(record_key, stored.key)
        except (Invalid, Conflict) as error:
            flash(f"Not in the record. {error}")
    elif record_key:
        flash("This game is not in the record, whose link was replaced or deleted.")
    return stored


def _offered_rules(games: list[GameListing], last_game: GameListing | None) -> dict[str, Rules]:
    """Returns the form's rule sets: saved ones and presets, after any requested ones and the last game's."""
    offered = saved_and_presets()
    requested = request.form.get("rules") or request.args.get("rules", "")
    if requested and requested not in offered and not requested.startswith(GAME_RULES_PREFIX):
        offered = {requested: find_rules(requested)} | offered
    for game in games:
        key = GAME_RULES_PREFIX + game.key
        is_last_and_unlisted = game is last_game and not recent_games.find_choice(game.rules, offered)
        if key == requested or is_last_and_unlisted:
            offered = {key: rules_for_next_game(game.rules)} | offered
    return offered


def _initial_values(last_game: GameListing | None, offered: dict[str, Rules]) -> dict[str, Any]:
    """Returns the form's first values: the rules in the address, or else the last game's rules and sizes.

    A table seldom changes its rules. For a first game none are chosen, since any would be a guess.
    """
    requested = request.args.get("rules")
    choice = recent_games.find_choice(last_game.rules, offered) if last_game else None
    if not last_game or not choice or (requested and requested != choice.key):
        return {"rules": requested}
    size = recent_games.usual_side_size(last_game.rules, last_game.sides)
    # Each name that is tapped adds its own side, and one left over would keep the game out of the record.
    players_were_named = all(side.players for side in last_game.sides)
    return {
        "rules": choice.key,
        "count": MIN_SIDES if players_were_named else len(last_game.sides),
        "readings": [choice.key] if choice.alternative else [],
        "side_size": _AS_THE_RULES_SAY if size == offered[choice.key].side_size else size,
    }


def _start_rematch(stored: StoredGame, rules: Rules, sides: Sequence[Side]) -> ResponseReturnValue:
    limit_creation_rate()
    started = start_rematch(stored.key, rules, sides, remembered("leagues"))
    if started.game.sides != tuple(sides):
        flash("The rematch had already been started, with other names. See Change names, under More.")
    elif stored.joined and not started.joined:
        flash(f"This game does not count in {stored.title}. See Family record, under More.")
    return _redirect_to_game(started.key)


def _redirect_to_game(key: str) -> ResponseReturnValue:
    return redirect(url_for("game.show", key=key), 303)


def _render_form(
    template: str,
    sides_form: SidesForm,
    players: list[str],
    offered: dict[str, Rules],
    chosen: str | None,
    **context: Any,
) -> ResponseReturnValue:
    page = render_template(
        template,
        form=sides_form,
        players=players,
        offered=offered,
        labels=unique_labels(offered),
        chosen=chosen,
        decks={key: _decks_by_player_count(rules) for key, rules in offered.items()},
        presets=PRESETS,
        default_side_name=default_side_name,
        **context,
    )
    return page, 422 if request.method == "POST" else 200


def _decks_by_player_count(rules: Rules) -> list[int]:
    """Returns the decks for each number of players, with 0 where the rules give too few cards."""
    return [rules.decks_for(count) if rules.has_cards_for(count) else 0 for count in range(MAX_AT_TABLE + 1)]
