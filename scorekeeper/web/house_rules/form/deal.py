"""The editor's fields for the deal."""

from typing import Any

from wtforms import BooleanField, FieldList, Form, FormField, RadioField, SelectField

from scorekeeper.rules.game import MAX_PLAYERS
from scorekeeper.rules.house_rules.options import NEXT_PACKET, decks_by_players
from scorekeeper.rules.ruleset import MAX_AT_TABLE, MAX_COUNT, MAX_DEALS, Deal, Rules
from scorekeeper.web.house_rules.form.fields import RuleNumber, add_error

_NUMBER_FIELDS = ("hand_size", "knee_size", "foot_size", "side_size")
_PER_PLAYER = "players"


def _deck_choices() -> dict[str, str]:
    """Returns the deck counts, per player and fixed. In one list, neither can override the other unseen."""
    choices = {f"{_PER_PLAYER}{extra:+}": decks_by_players(extra) for extra in range(-1, 10)}
    for decks in range(1, MAX_COUNT + 1):
        choices[str(decks)] = f"{decks} deck{'' if decks == 1 else 's'}"
    return choices


class LargerTableForm(Form):
    """The deal for tables of at least some number of players."""

    players = RuleNumber("From this many players", 3, MAX_AT_TABLE)
    decks = RuleNumber("Decks", 1, MAX_COUNT, required=False)
    hand_size = RuleNumber("Hand", 1, MAX_COUNT, required=False)
    knee_size = RuleNumber("Knee", 1, MAX_COUNT, required=False)
    foot_size = RuleNumber("Foot", 1, MAX_COUNT, required=False)

    @property
    def changes(self) -> list[RuleNumber]:
        """The boxes for what differs from the usual deal."""
        return [self.decks, self.hand_size, self.knee_size, self.foot_size]


class DealFields(Form):
    hand_size = RuleNumber("Hand", 1, MAX_COUNT)
    knee_size = RuleNumber("Knee", 1, MAX_COUNT, required=False)
    foot_size = RuleNumber("Foot", 1, MAX_COUNT)
    next_packet = RadioField(
        "When do you pick up the foot (or the knee, if you have one)?", choices=NEXT_PACKET
    )
    decks = SelectField("How many decks?", choices=_deck_choices())
    larger_tables = FieldList(FormField(LargerTableForm), max_entries=MAX_DEALS)
    side_size = RuleNumber("Players on a team", 1, MAX_PLAYERS, description="Used when no players are named.")
    dealer = BooleanField(
        "There is a dealer", description="The game says whose deal it is, if players are named."
    )

    @property
    def filled_tables(self) -> list[LargerTableForm]:
        return [table.form for table in self.larger_tables if table.form.players.filled]

    def prepare_deal(self) -> None:
        """Marks which boxes are required, before validation."""
        for table in self.larger_tables:
            table.form.players.required = any(box.filled for box in table.form.changes)

    def check_tables(self) -> None:
        seen = set()
        for table in self.filled_tables:
            if table.players.number in seen and not table.players.errors:
                add_error(table.players, f"There is already a deal for {table.players.number} players.")
            seen.add(table.players.number)

    def deal_values(self) -> dict[str, Any]:
        """Returns the deal's part of the rules document."""
        values: dict[str, Any] = {name: getattr(self, name).number for name in _NUMBER_FIELDS}
        values |= {"next_packet": self.next_packet.data, "dealer": self.dealer.data, "deal_by_players": {}}
        if self.decks.data.startswith(_PER_PLAYER):
            values["extra_decks"] = int(self.decks.data.removeprefix(_PER_PLAYER))
        else:
            values["decks"] = int(self.decks.data)
        for table in self.filled_tables:
            deal = {name: getattr(table, name).number for name in Deal.model_fields}
            values["deal_by_players"][table.players.number] = deal
        return values


def deal_data(rules: Rules) -> dict[str, Any]:
    """Returns the form data that shows these rules in DealFields."""
    data = {name: getattr(rules, name) for name in (*_NUMBER_FIELDS, "next_packet", "dealer")}
    data["decks"] = str(rules.decks or f"{_PER_PLAYER}{rules.extra_decks:+}")
    deals = sorted(rules.deal_by_players.items())
    data["larger_tables"] = [{"players": players} | deal.model_dump() for players, deal in deals]
    return data
