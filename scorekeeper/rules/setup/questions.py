"""The questions that ask how a table plays. An answer is a few figures, whether it was tapped or typed."""

from dataclasses import dataclass
from typing import Literal

from scorekeeper.rules.ruleset import MAX_COUNT, MAX_POINTS, MAX_ROUNDS
from scorekeeper.text.numbers import format_number

Figures = tuple[int, ...]


@dataclass(frozen=True)
class Option:
    """A common answer, which is tapped."""

    figures: Figures
    label: str
    hint: str = ""


@dataclass(frozen=True)
class Box:
    """Where one figure of any other answer is typed."""

    label: str
    least: int = 0
    most: int = MAX_POINTS
    # Whether an empty box is an error, means 0, or ends the answer.
    if_empty: Literal["error", "zero", "end"] = "error"


@dataclass(frozen=True)
class Question:
    text: str
    hint: str
    options: tuple[Option, ...]
    boxes: tuple[Box, ...]
    typing_hint: str = ""
    most_in_all: int | None = None  # a limit on the sum of the figures


def _points(*values: int, label: str = "{} each") -> tuple[Option, ...]:
    return tuple(Option((value,), label.format(format_number(value))) for value in values)


def _extra(text: str, hint: str, *values: int, box: str = "Points for each") -> Question:
    return Question(text, hint, (*_points(*values), Option((0,), "We don’t play this")), (Box(box),))


# The books that going out can take, in the order of that answer's figures.
BOOKS = {
    "clean_books": "Clean books",
    "dirty_books": "Dirty books",
    "wild_books": "Wild books",
    "sevens_books": "Books of sevens",
    "fives_books": "Books of fives",
}
# What scores only if the table asks for it.
EXTRAS = {
    "wild_books": BOOKS["wild_books"],
    "sevens_books": BOOKS["sevens_books"],
    "fives_books": BOOKS["fives_books"],
    "perfect_deals": "Perfect deals",
    "wrong_melds": "Wrong melds",
}
# The cards that share a value, in the order of that answer's figures.
CARD_GROUPS = {
    "Joker": ("joker",),
    "Two": ("2",),
    "Ace": ("A",),
    "10 to king": ("K", "Q", "J", "10"),
    "8 and 9": ("9", "8"),
    "4 to 7": ("7", "6", "5", "4"),
}

# Every table is asked these, in this order. The rest are reached from "extras" or from the summary.
ALWAYS_ASKED = (
    "deal",
    "minimums",
    "books",
    "red_threes_played",
    "red_threes_held",
    "black_threes_held",
    "to_go_out",
    "extras",
)

# A question about one line of the score sheet has that line's key.
QUESTIONS = {
    "deal": Question(
        "How many cards do you deal?",
        "To each player.",
        (
            Option((11, 11), "11 cards", "11 in the hand, and 11 in the foot"),
            Option((13, 13), "13 cards", "13 in the hand, and 13 in the foot"),
            Option((13, 11), "13 and 11", "13 in the hand, and 11 in the foot"),
            Option((15, 11, 13), "15, 13 and 11", "A hand, a knee and a foot"),
        ),
        (Box("Hand", 1, 30), Box("Foot", 1, 30), Box("Knee", 1, 30, if_empty="end")),
        typing_hint="Leave Knee empty if you deal only two piles.",
        most_in_all=50,  # so that a deck for each player is enough, however many play
    ),
    "minimums": Question(
        "How many points do you need to open?",
        "The minimum for your first melds, round by round.",
        (
            Option((50, 90, 120, 150), "50, 90, 120, 150"),
            Option((60, 90, 120, 150), "60, 90, 120, 150"),
        ),
        (Box("Round 1"), *(Box(f"Round {number}", if_empty="end") for number in range(2, 9))),
        typing_hint="Fill in the rounds that you play, and leave the rest empty.",
    ),
    "books": Question(
        "What are books worth?",
        "A clean (red) book has no wild cards. A dirty (black) one has some.",
        (Option((500, 300), "Clean 500, dirty 300"), Option((700, 300), "Clean 700, dirty 300")),
        (Box("Clean book", least=1), Box("Dirty book", least=1)),
    ),
    "red_threes_played": Question(
        "Do red threes help or hurt?",
        "",
        (
            Option((0,), "They only hurt", "We discard them, and never lay them down"),
            Option((100,), "They help", "We lay them down, for 100 each"),
        ),
        (Box("Points for each one laid down"),),
    ),
    "red_threes_held": Question(
        "What does a red three cost you?",
        "If it is still in your hand or foot when the round ends.",
        _points(100, 300, 500),
        (Box("Cost of each"),),
    ),
    "black_threes_held": Question(
        "What does a black three cost you?",
        "If it is still in your hand or foot when the round ends.",
        (Option((5,), "5 each", "Like any low card"), *_points(100, 300), Option((0,), "Nothing")),
        (Box("Cost of each"),),
    ),
    "to_go_out": Question(
        "Which books do you need to go out?",
        "",
        (
            Option((2, 2, 0, 0, 0), "2 clean, 2 dirty"),
            Option((2, 3, 0, 0, 0), "2 clean, 3 dirty"),
            Option((1, 1, 0, 0, 0), "1 clean, 1 dirty"),
            Option((2, 2, 1, 0, 0), "2 clean, 2 dirty, 1 wild"),
        ),
        tuple(Box(label, most=MAX_COUNT, if_empty="zero") for label in BOOKS.values()),
        typing_hint="Say how many of each. Leave empty any that you don’t need.",
    ),
    # It lists the EXTRAS, each with a question of its own. Its one answer says that there are no more.
    "extras": Question("Does anything else score?", "", (Option((), "No, that’s all"),), ()),
    "wild_books": _extra("What is a wild book worth?", "Seven wild cards.", 1000, 1500, 2500),
    "sevens_books": _extra("What is a book of sevens worth?", "", 1500, 5000),
    "fives_books": _extra("What is a book of fives worth?", "", 3000),
    "perfect_deals": _extra(
        "What is a perfect deal worth?", "A player picks up exactly the right number of cards.", 100, 300
    ),
    "wrong_melds": _extra(
        "What does a wrong meld cost?", "Opening with less than the minimum.", 500, box="Cost of each"
    ),
    "went_out": Question(
        "What is going out worth?",
        "",
        (*_points(100, 200, label="{} points"), Option((0,), "Nothing")),
        (Box("Points for going out"),),
    ),
    "card_values": Question(
        "What are the cards worth?",
        "Usually a joker is 50, an ace or a two is 20, 10 to king are 10, and 4 to 7 are 5.",
        (
            Option((50, 20, 20, 10, 10, 5), "Those, and 8s and 9s are 10"),
            Option((50, 20, 20, 10, 5, 5), "Those, and 8s and 9s are 5"),
        ),
        tuple(Box(label, most=1_000) for label in CARD_GROUPS),
    ),
    "rounds": Question(
        "How many rounds do you play?",
        "",
        _points(3, 4, 5, label="{} rounds"),
        (Box("Rounds", 1, MAX_ROUNDS),),
    ),
}
