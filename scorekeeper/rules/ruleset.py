"""A rule set: every value on which two tables of Hand and Foot may differ."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

CARDS = ("joker", "2", "A", "K", "Q", "J", "10", "9", "8", "7", "6", "5", "4")
WILDS = ("joker", "2")
NATURALS = tuple(card for card in CARDS if card not in WILDS)
SMALLEST_MELD = 3
BOOK_SIZE = 7
DECK_SIZE = 54  # with its two jokers

MAX_ROUNDS = 30
MAX_LINES = 40
MAX_COUNT = 99
MAX_POINTS = 50_000
MAX_TOTAL = MAX_ROUNDS * MAX_POINTS
MAX_NOTES = 2_000
MAX_AT_TABLE = 64  # eight sides of eight
MAX_DEALS = 12

T = TypeVar("T")


def nth(values: Sequence[T], number: int) -> T:
    """Returns the value at `number`, counting from 1. The last value repeats for any higher number."""
    return values[min(number, len(values)) - 1]


def _as_list(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else [value]


Points = Annotated[int, Field(strict=True, ge=-MAX_POINTS, le=MAX_POINTS)]
Total = Annotated[int, Field(strict=True, ge=-MAX_TOTAL, le=MAX_TOTAL)]
Minimum = Annotated[int, Field(strict=True, ge=0, le=MAX_POINTS)]
Count = Annotated[int, Field(strict=True, ge=0, le=MAX_COUNT)]
PositiveCount = Annotated[int, Field(strict=True, ge=1, le=MAX_COUNT)]
Wilds = Annotated[int, Field(strict=True, ge=0, le=BOOK_SIZE - 1)]
ByRound = Annotated[tuple[T, ...], Field(min_length=1, max_length=MAX_ROUNDS), BeforeValidator(_as_list)]
LineKey = Annotated[str, Field(pattern=r"^[A-Za-z][A-Za-z0-9_-]{0,63}$")]
Natural = Literal["4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
Flag = Annotated[bool, Field(strict=True)]


class _FrozenModel(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Without(_FrozenModel):
    """What a line is worth while the side has nothing on another line."""

    line: str
    points: Points


class Line(_FrozenModel):
    """Something that is counted and multiplied: a kind of book, a bonus or a penalty."""

    label: str
    kind: Literal["book", "bonus", "penalty"]
    points: ByRound[Points]
    to_go_out: ByRound[Count] = (0,)
    extra_at: dict[Annotated[int, Field(ge=1, le=MAX_COUNT)], Points] = Field(default_factory=dict)
    without: Without | None = None
    rank: Natural | None = None  # of a book that is scored apart from the clean and dirty ones
    takes_wilds: Flag = True


class Deal(_FrozenModel):
    """What changes in the deal from some number of players up."""

    decks: PositiveCount | None = None
    hand_size: PositiveCount | None = None
    knee_size: PositiveCount | None = None
    foot_size: PositiveCount | None = None


class DiscardBan(_FrozenModel):
    """A rank that may not be discarded.

    A ban that ends `with_books` lasts until every side has a book of it.
    """

    rank: Literal[Natural, "wild"]
    ends: Literal["never", "with_books", "with_books_except_last_card"] = "never"


class Rules(_FrozenModel):
    """A complete rule set.

    The field names are a stored format. Stored rules leave out what is at its default, so a default can never
    change.
    """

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

    # The most wilds in a meld of 3, 4, 5... cards.
    max_wilds: Annotated[tuple[Wilds, ...], Field(min_length=1, max_length=12), BeforeValidator(_as_list)]
    max_meld_size: Annotated[int, Field(strict=True, ge=BOOK_SIZE, le=20)] | None = None
    wild_melds: Literal["never", "after_opening", "always"]
    opening_books: Literal["nothing", "cards", "cards_and_bonus"]

    side_size: Annotated[PositiveCount, Field(le=8)]  # players on a side that names none
    hand_size: PositiveCount
    knee_size: PositiveCount | None = None
    foot_size: PositiveCount
    decks: PositiveCount | None = None  # unset: a deck per player, plus extra_decks
    extra_decks: Annotated[int, Field(strict=True, ge=-1, le=9)] = 0
    # Two players get the deal above, so these start at three.
    deal_by_players: dict[Annotated[int, Field(ge=3, le=MAX_AT_TABLE)], Deal] = Field(
        default_factory=dict, max_length=MAX_DEALS
    )
    dealer: Flag
    # When the packet after the hand is picked up. After a knee, the foot waits for an empty hand.
    next_packet: Literal["empty_hand", "side_book", "own_book"] = "empty_hand"

    draw_count: ByRound[PositiveCount] = (2,)
    discards_taken: PositiveCount | None = None  # unset: the whole pile
    take_with_wild: Flag = False
    open_to_take_pile: Flag = False
    wild_blocks_pile: Flag = False
    discard_ban: DiscardBan | None = None
    last_card: Literal["played", "discarded", "either"]
    notes: str = ""

    @property
    def last_round(self) -> int:
        return self.rounds or MAX_ROUNDS

    @property
    def live_lines(self) -> dict[str, Line]:
        """The lines that affect the score or the play.

        A change of rules leaves others behind, to hold their counts.
        """
        depended_on = {line.without.line for line in self.lines.values() if line.without}
        live = {}
        for key, line in self.lines.items():
            has_points = any(line.points) or line.extra_at or line.without
            if has_points or any(line.to_go_out) or line.rank or key in depended_on:
                live[key] = line
        return live

    def minimum(self, round_number: int, score: int = 0) -> int:
        """Returns the points that a side with this running total needs to open in this round."""
        if self.minimum_meld_by_score:
            reached = [minimum for start, minimum in self.minimum_meld_by_score if score >= start]
            return reached[-1] if reached else self.minimum_meld_by_score[0][1]
        ladder = self.minimum_meld or (0,)
        return nth(ladder, round_number) + self.minimum_meld_step * max(0, round_number - len(ladder))

    def wilds_allowed(self, meld_size: int) -> int:
        return nth(self.max_wilds, meld_size - SMALLEST_MELD + 1)

    @property
    def wilds_join_books(self) -> bool:
        """Whether a wild may be added to a finished book, which it may if larger melds hold more."""
        largest = self.max_meld_size or SMALLEST_MELD + len(self.max_wilds)
        larger = range(BOOK_SIZE + 1, largest + 1)
        return any(self.wilds_allowed(size) > self.wilds_allowed(BOOK_SIZE) for size in larger)

    def decks_for(self, players: int) -> int:
        return self.deal_for(players).decks or players + self.extra_decks

    def has_cards_for(self, players: int) -> bool:
        """Whether the decks are enough to deal, start the discard pile and give everyone a turn."""
        cards_each = sum(self.packets_for(players).values()) + self.cards_drawn(1)
        return players * cards_each + 1 <= self.decks_for(players) * DECK_SIZE

    def packets_for(self, players: int) -> dict[str, int]:
        """Returns the size of each player's hand, knee (if there is one) and foot, in that order."""
        deal = self.deal_for(players)
        sizes = {"hand": deal.hand_size, "knee": deal.knee_size, "foot": deal.foot_size}
        return {packet: size for packet, size in sizes.items() if size}

    def deal_for(self, players: int) -> Deal:
        """Returns the deal for this many players.

        Each value holds from its number of players until a higher number changes it.
        """
        values = {name: getattr(self, name) for name in Deal.model_fields}
        for from_players, deal in sorted(self.deal_by_players.items()):
            if players >= from_players:
                values |= deal.model_dump(exclude_none=True)
        return Deal(**values)

    def cards_drawn(self, round_number: int) -> int:
        return nth(self.draw_count, round_number)

    def book_of(self, rank: str) -> str | None:
        """Returns the key of the line that scores books of this rank, if they have their own."""
        for key, line in self.lines.items():
            if line.rank == rank:
                return key
        return None

    def books_to_go_out(self, round_number: int) -> dict[str, int]:
        """Returns how many of each kind of book a side needs to go out in this round, by line key."""
        needed = {key: nth(line.to_go_out, round_number) for key, line in self.lines.items()}
        return {key: count for key, count in needed.items() if count}

    def books_missing(self, round_number: int, books: Mapping[str, int]) -> dict[str, int]:
        """Returns how many more of each kind a side with these books needs to go out, by line key."""
        missing = {}
        for key, needed in self.books_to_go_out(round_number).items():
            if books.get(key, 0) < needed:
                missing[key] = needed - books.get(key, 0)
        return missing
