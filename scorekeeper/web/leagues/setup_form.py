"""The forms for a league's settings, and for a new league."""

import json
from collections.abc import Iterator, Mapping, Sequence

from flask import request
from werkzeug.datastructures import MultiDict
from wtforms import BooleanField, HiddenField, RadioField, SelectField, StringField, ValidationError

from scorekeeper.errors import Problem
from scorekeeper.league.entrants import FIXED_PAIRS, ROTATING, Partners
from scorekeeper.league.roster import Roster
from scorekeeper.league.standings.metrics import MAX_BEST, METRICS, parse_rank_by
from scorekeeper.rules.house_rules.listing import find_rules_key, unique_labels
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.ruleset import Rules
from scorekeeper.store.house_rules import find_rules
from scorekeeper.store.keys import new_key
from scorekeeper.store.leagues.setup import TOURNAMENT_RANKING, Setup
from scorekeeper.web.leagues.forms.base import LeagueForm
from scorekeeper.web.leagues.forms.fields import NamesField, require_sent
from scorekeeper.web.leagues.forms.namesakes import ask_about_repeats
from scorekeeper.web.support.idempotency import key_for_request
from scorekeeper.web.support.number_field import NumberField

CURRENT_RULES = "keep"  # the key of the league's own rules, which need not be saved anywhere else
_METRICS = {key: metric.label for key, metric in METRICS.items()} | {"best": "Best games only"}
_TIEBREAK_FIELDS = [f"rank_{position}" for position in range(2, len(_METRICS) + 1)]
_RANK_FIELDS = ["rank_by", *_TIEBREAK_FIELDS]
_KINDS = {"club": "Weekly club", "tournament": "One-day tournament"}
_SEATING = {"app": "The app seats them", "draw": "They draw cards, or sit where they like"}
_SIT_OUTS = {"average": "Half a win, and that game's average score", "nothing": "Nothing"}


class SetupForm(LeagueForm):
    kind = SelectField("Kind", choices=_KINDS)
    sit_out = SelectField("Sitting out a game is worth", choices=_SIT_OUTS)
    name = StringField("League name")
    seating = RadioField("Who seats the players?", choices=_SEATING)
    rules = SelectField("Rules", validate_choice=False)  # any house rules' key will do
    minimum_games = NumberField(
        "Games needed for a place",
        required=True,
        message="Enter a number of games, or 0.",
        description="Players with fewer are listed last. With 0, one lucky game could win the season.",
    )
    best = NumberField(
        "How many best games count", description="Fewer than the season has, to leave room for missed weeks."
    )
    count_ended_early = BooleanField("Count games that were ended early")
    rank_by = RadioField("What decides the standings?", [require_sent], choices=_METRICS)

    def __init__(
        self,
        current: Setup,
        offered: Mapping[str, Rules],
        selected_key: str,
        draft: MultiDict[str, str] | None,
    ) -> None:
        """Fills the form from `draft`, or else from `current`. `offered` includes `selected_key`."""
        self.current, self.offered = current, offered
        typed = request.form if request.method == "POST" else draft
        super().__init__(typed, data=_initial_values(current) | {"rules": selected_key})
        if draft and self.rules.data not in offered:
            self.rules.data = selected_key
        choices = unique_labels(offered)
        if CURRENT_RULES in choices:
            presets = {key: preset.rules for key, preset in PRESETS.items()}
            if find_rules_key(current.rules, presets):
                choices[CURRENT_RULES] = current.rules.name  # the preset itself, and no copy of it
            choices[CURRENT_RULES] += " (as now)"
        self.rules.choices = choices

    def rank_fields(self) -> list[SelectField]:
        return [self[name] for name in _RANK_FIELDS]

    def validate_best(self, best: NumberField) -> None:
        is_used = any(field.data == "best" for field in self.rank_fields())
        if is_used and not best.errors and not 1 <= (best.number or 0) <= MAX_BEST:
            raise ValidationError(f"Say how many best games count, from 1 to {MAX_BEST:,}.")

    def setup(self) -> Setup:
        is_tournament = self.kind.data == "tournament"
        return Setup(
            name=self.name.data or "",
            rules=self.offered.get(self.rules.data) or find_rules(self.rules.data),
            rank_by=self._ranking(),
            minimum_games=self.minimum_games.number or 0,
            count_ended_early=self.count_ended_early.data,
            sit_out=self.sit_out.data,
            tournament=is_tournament,
            players_draw_seats=self.seating.data == "draw" and not is_tournament,
        )

    def _ranking(self) -> Sequence[str]:
        shown = _initial_values(self.current)
        is_unchanged = all(self[name].data == shown[name] for name in _RANK_FIELDS)
        if is_unchanged and self.best.number == shown.get("best"):
            return self.current.rank_by  # which may say more than the form can, such as two kinds of best

        keys = [self.rank_by.data]
        for name in _TIEBREAK_FIELDS:
            # The tie-breaks are folded away, and one that has become the first figure could break no tie.
            if self[name].data not in ("", self.rank_by.data):
                keys.append(self[name].data)
        return [f"best:{self.best.number}" if key == "best" else key for key in keys]


# There are enough tie-break fields to rank by every metric.
for _name in _TIEBREAK_FIELDS:
    _field = SelectField("If still tied, by", [require_sent], choices={"": "Nothing more"} | _METRICS)
    setattr(SetupForm, _name, _field)


class NewLeagueForm(SetupForm):
    partnering = RadioField(name="partners", choices={"rotating": "Rotating", "fixed": "Fixed"})
    names = NamesField(
        "Players",
        description="One on each line, or a pair such as Ann & Bo for fixed pairs. You can add more later.",
    )
    submission = HiddenField(default=new_key)
    roster = Roster()
    fixed_pairs_advice = "If partners stay together all season, choose Fixed pairs below."

    @property
    def partners(self) -> Partners:
        return FIXED_PAIRS if self.partnering.data == "fixed" else ROTATING

    def questions(self) -> Iterator[Problem]:
        return ask_about_repeats(self.names.repeats)

    def league_key(self) -> str:
        """Returns the new league's key. The same answers give the same key, so a double tap makes one."""
        answers = json.dumps({name: value for name, value in self.data.items() if name != "asked"})
        return key_for_request(answers)


def suggested_setup(kind: str | None, rules: Rules) -> Setup:
    if kind == "tournament":
        return Setup("", rules, TOURNAMENT_RANKING, sit_out="average", tournament=True)
    return Setup("", rules, sit_out="average")


def _initial_values(setup: Setup) -> dict[str, object]:
    """Returns the value of each form field that shows this setup."""
    values: dict[str, object] = dict.fromkeys(_RANK_FIELDS, "")
    values |= {
        "name": setup.name,
        "minimum_games": setup.minimum_games,
        "count_ended_early": setup.count_ended_early,
        "sit_out": setup.sit_out,
        "kind": "tournament" if setup.tournament else "club",
        "seating": "draw" if setup.players_draw_seats else "app",
        "partnering": "fixed" if setup.tournament else "rotating",  # only a new league is asked
    }
    for name, metric in zip(_RANK_FIELDS, parse_rank_by(setup.rank_by), strict=False):
        if metric.best_games:
            values[name] = "best"
            values.setdefault("best", metric.best_games)
        else:
            values[name] = metric.key
    return values
