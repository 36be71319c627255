"""The guide's topics, written for one table."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from scorekeeper.rules.guide import counting, melding, play
from scorekeeper.rules.guide.customs import customs
from scorekeeper.rules.guide.notes import notes_on
from scorekeeper.rules.guide.pictures import Example, Stack, examples, stacks
from scorekeeper.rules.guide.table import Table

TOPICS: dict[str, tuple[str, Callable[[Table], Iterator[str]]]] = {
    "overview": ("The game in short", play.overview),
    "players": ("Players and partners", play.players),
    "deal": ("Decks and the deal", play.deal),
    "perfect_deal": ("Perfect deal", play.perfect_deal),
    "turn": ("Your turn", play.turn),
    "discard_pile": ("Taking the discard pile", play.discard_pile),
    "melds": ("Melds", melding.melds),
    "wilds": ("Wild cards", melding.wilds),
    "books": ("Books", melding.books),
    "minimum_meld": ("Minimum to open", melding.minimum_meld),
    "red_threes": ("Red threes", counting.red_threes),
    "black_threes": ("Black threes", counting.black_threes),
    "foot": ("The foot", play.foot),
    "going_out": ("Going out", melding.going_out),
    "stock_runs_out": ("If the stock runs out", play.stock_runs_out),
    "card_values": ("Card values", counting.card_values),
    "scoring": ("Scoring a round", counting.scoring),
    "penalties": ("Penalties", counting.penalties),
    "winning": ("Winning", counting.winning),
    "table_layout": ("Laying out the table", play.table_layout),
    "variants": ("Versions and house rules", play.variants),
}


@dataclass(frozen=True)
class Topic:
    id: str
    title: str
    lines: tuple[str, ...]  # the direct answer first
    unclear: tuple[str, ...]
    examples: list[Example]
    stacks: list[Stack]

    @property
    def text(self) -> str:
        return "\n".join((*self.lines, *self.unclear))


def write_topic(table: Table, topic: str) -> Topic:
    title, write = TOPICS[topic]
    kept = customs(table, topic)
    answer, *more = write(table)
    usual = (custom.text for custom in kept if not custom.unclear)
    lines = (answer, *notes_on(table.rules, topic), *more, *usual)
    unclear = tuple(f"Unclear in the rule sheet: {custom.text}" for custom in kept if custom.unclear)
    layout = stacks(table.rules) if topic == "table_layout" else []
    return Topic(topic, title, lines, unclear, examples(table.rules, topic), layout)


def write_topics(table: Table) -> list[Topic]:
    return [write_topic(table, topic) for topic in TOPICS]
