"""A rule set: every value on which two tables of Hand and Foot may differ."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

CARDS = ("joker", "2", "A", "K", "Q", "J", "10", "9", "8", "7", "6", "5", "4")
WILDS = ("joker", "2")
NATURALS = tuple(card for card in CARDS if card not in WILDS)
SMALLEST_MELD = 3
BOOK_SIZE = 7

MAX_ROUNDS = 30
MAX_LINES = 40
MAX_COUNT = 99
MAX_POINTS = 50_000
MAX_TOTAL = MAX_ROUNDS * MAX_POINTS
MAX_NOTES = 2_000

T = TypeVar("T")


def nth(values: Sequence[T], number: int) -> T:
    """The value for round `number`, counting from 1. The last one repeats."""
    return values[min(number, len(values)) - 1]


def _listed(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else [value]


Points = Annotated[int, Field(strict=True, ge=-MAX_POINTS, le=MAX_POINTS)]
Total = Annotated[int, Field(strict=True, ge=-MAX_TOTAL, le=MAX_TOTAL)]
Minimum = Annotated[int, Field(strict=True, ge=0, le=MAX_POINTS)]
Count = Annotated[int, Field(strict=True, ge=0, le=MAX_COUNT)]
Few = Annotated[int, Field(strict=True, ge=1, le=MAX_COUNT)]
Wilds = Annotated[int, Field(strict=True, ge=0, le=BOOK_SIZE - 1)]
ByRound = Annotated[tuple[T, ...], Field(min_length=1, max_length=MAX_ROUNDS), BeforeValidator(_listed)]
LineKey = Annotated[str, Field(pattern=r"^[A-Za-z][A-Za-z0-9_-]{0,63}$")]


class _Fixed(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Without(_Fixed):
    """What a line is worth while the side has nothing on another line."""

    line: str
    points: Points


class Line(_Fixed):
    """Something that is counted and multiplied: a kind of book, a bonus or a penalty."""

    label: str
    kind: Literal["book", "bonus", "penalty"]
    points: ByRound[Points]
    to_go_out: ByRound[Count] = (0,)
    extra_at: dict[Annotated[int, Field(ge=1, le=MAX_COUNT)], Points] = Field(default_factory=dict)
    without: Without | None = None


class Rules(_Fixed):
    based_on: str
    name: str

    rounds: Annotated[int, Field(strict=True, ge=1, le=MAX_ROUNDS)] | None = None
    target_score: Annotated[Total, Field(ge=1)] | None = None

    minimum_meld: ByRound[Minimum] | None = None
    minimum_meld_step: Minimum = 0
    minimum_meld_by_score: (
        Annotated[tuple[tuple[Total, Minimum], ...], Field(min_length=1, max_length=MAX_ROUNDS)] | None
    ) = None

    card_values: dict[str, Annotated[int, Field(strict=True, ge=0, le=1_000)]]
    lines: Annotated[dict[LineKey, Line], Field(max_length=MAX_LINES)]

    # For melds of 3, 4, 5... cards.
    max_wilds: Annotated[tuple[Wilds, ...], Field(min_length=1, max_length=12), BeforeValidator(_listed)]
    max_meld_size: Annotated[int, Field(strict=True, ge=BOOK_SIZE, le=20)] | None = None
    wild_melds: Literal["never", "after_opening", "always"]
    opening_books: Literal["nothing", "cards", "cards_and_bonus"]

    side_size: Annotated[Few, Field(le=8)]  # players on a side that names none
    hand_size: Few
    foot_size: Few
    decks: Few | None = None  # unset: a deck per player, plus extra_decks
    extra_decks: Annotated[int, Field(strict=True, ge=-1, le=9)] = 0
    dealer: Annotated[bool, Field(strict=True)]
    discards_taken: Few | None = None  # unset: the whole pile
    last_card: Literal["played", "discarded", "either"]
    notes: str = ""

    @property
    def last_round(self) -> int:
        return self.rounds or MAX_ROUNDS

    def minimum(self, round_number: int, score: int = 0) -> int:
        """What a side with this running total needs to open in this round."""
        if self.minimum_meld_by_score:
            reached = [minimum for start, minimum in self.minimum_meld_by_score if score >= start]
            return reached[-1] if reached else self.minimum_meld_by_score[0][1]
        ladder = self.minimum_meld or (0,)
        return nth(ladder, round_number) + self.minimum_meld_step * max(0, round_number - len(ladder))

    def wilds_allowed(self, meld_size: int) -> int:
        return nth(self.max_wilds, meld_size - SMALLEST_MELD + 1)

    def decks_for(self, players: int) -> int:
        return self.decks or players + self.extra_decks

    def books_to_go_out(self, round_number: int) -> dict[str, int]:
        needed = {key: nth(line.to_go_out, round_number) for key, line in self.lines.items()}
        return {key: count for key, count in needed.items() if count}
