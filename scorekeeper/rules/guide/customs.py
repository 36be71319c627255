"""What each preset's rule sheet says beyond its values, and where it is unclear."""

from dataclasses import dataclass
from typing import Any

from scorekeeper.rules.guide.table import Table
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.ruleset import Rules


@dataclass(frozen=True)
class Custom:
    text: str
    about: str = ""  # dotted paths into the rules, space-separated; a change to any of them hides it
    partners: bool = False  # hidden when everyone plays alone
    unclear: bool = False


Customs = dict[str, tuple[Custom, ...]]  # by topic


def _unclear(text: str, about: str = "", partners: bool = False) -> Custom:
    return Custom(text, about, partners, unclear=True)


_HIGH_CARD = Custom("The highest card drawn goes first, aces high.", "dealer")
_RANK_AGAIN = Custom("After finishing a book, you may start that rank again.")
_SHORT_PILE = Custom("If the pile has fewer cards, take them all.", "discards_taken")
_PLAYED = "lines.red_threes_played.kind"  # changes only when the line comes or goes

_EVERY: Customs = {
    "melds": (_unclear("Not every sheet speaks of two melds of one rank. We follow those that do."),),
    "discard_pile": (
        _unclear("Not every sheet says which taken cards count. We follow those that do."),
        _unclear("For a wild on top, we apply the same rule as for any other card."),
    ),
    "stock_runs_out": (
        _unclear("Not every sheet speaks of the stock running out. We follow those that do."),
    ),
    "winning": (_unclear("No sheet speaks of ties. Sharing is our choice."),),
}
_REMASTERED: Customs = {
    "variants": (Custom("The source is the Hand & Foot Remastered instructions."),),
    "deal": (
        Custom(
            "Lift a packet from the stock and count two piles. Keep the first as your hand. Pass the second "
            "left, as that player’s foot.",
            "dealer",
        ),
        Custom(
            "Turn three cards to start the discard pile. If the top one is a three or a wild, shuffle it "
            "back and turn another."
        ),
        _HIGH_CARD,
    ),
    "turn": (_HIGH_CARD,),
    "discard_pile": (Custom("You cannot take the pile for a rank you have already melded."),),
    "wilds": (
        Custom(
            "The Remastered deck has 20-point and 50-point wild cards in place of twos and jokers.",
            "card_values.2 card_values.joker",
        ),
        _unclear(
            "It allows two wilds in a meld, yet shows a book with three. We let the seventh card be a third.",
            "max_wilds",
        ),
    ),
    "books": (Custom("Extra books all score, beyond those you need."),),
    "minimum_meld": (
        _unclear(
            "It leaves complete books out of an opening, and may mean only their bonus. We take it "
            "literally; a new game offers the other reading.",
            "opening_books",
        ),
        _unclear(
            "It sets the minimum for “each player”, yet lets partners play once one has opened. We say once "
            "per side.",
            partners=True,
        ),
    ),
    "red_threes": (
        _unclear("It gives no value for a held red three. We charge 100.", "lines.red_threes_held.points"),
    ),
    "black_threes": (Custom("You must discard a black three before any other card."),),
    "foot": (Custom("You may announce that you are picking up your foot.", partners=True),),
    "going_out": (
        Custom("Keep at least one card until you go out."),
        Custom("Ask only once. The answer holds for your next turn.", partners=True),
    ),
    "scoring": (
        Custom(
            "Count in this order: books, red threes, cards. Cancel minus cards against equal plus cards, "
            "then count the rest in piles of 100."
        ),
    ),
    "players": (Custom("Partners do not sit side by side, and do not talk about the play.", partners=True),),
    "table_layout": (
        Custom(
            "Fan the melds in rising order, so that all can count them. Books go above them, beside any red "
            "threes."
        ),
        Custom("Turn a wild sideways under a dirty book."),
        Custom("The partner who opened keeps the melds.", partners=True),
    ),
}
_REMASTERED_TEAMS: Customs = {
    "players": (Custom("Four to eight can play, as two teams or several pairs.", "side_size"),),
}
_REMASTERED_SINGLES: Customs = {
    "players": (Custom("Two to eight can play.", "side_size"),),
    "going_out": (
        _unclear("It lists playing the last card as an option, so we allow a discard too.", "last_card"),
    ),
    "variants": (
        _unclear(
            "For singles we could confirm only the players, decks, rounds, books and wilds. The rest "
            "follows the team rules."
        ),
    ),
}
_RED_BLACK: Customs = {
    "variants": (Custom("The source is a family rule sheet that credits pagat.com."),),
    "players": (
        Custom("Usually two pairs play. Two teams of three, or everyone alone, also work.", "side_size"),
    ),
    "deal": (
        Custom(
            "Either two partners deal, one the hands and one the feet, or each player lifts their own "
            "packet. Keep to one way all game.",
            "dealer",
        ),
    ),
    "perfect_deal": (
        Custom("There is no bonus when the cards are dealt out for you.", "lines.perfect_deals.kind"),
    ),
    "discard_pile": (
        _SHORT_PILE,
        _unclear(
            "It says to take five cards, but also speaks of “the other six”. We take five.", "discards_taken"
        ),
    ),
    "books": (
        _RANK_AGAIN,
        _unclear(
            "It stops a meld at seven, yet lets naturals join a finished pile. We close it at seven; more "
            "naturals add only card points.",
            "max_meld_size",
        ),
    ),
    "melds": (_RANK_AGAIN,),
    "red_threes": (
        _unclear(
            "A held red three costs 300 in its text and 500 in its table. We use 500, the commoner; a new "
            "game offers 300.",
            "lines.red_threes_held.points",
        ),
    ),
    "card_values": (_unclear("Its table of card values is missing. We use the common ones.", "card_values"),),
    "scoring": (
        _unclear(
            "It does not say if the partner of whoever went out pays for cards left. We charge them.",
            partners=True,
        ),
    ),
    "table_layout": (Custom("Show a red card on top of a clean pile, and a black card on a dirty one."),),
}
_CLASSIC: Customs = {
    "variants": (Custom("The source is the rule sheet at gamerules.com."),),
    "overview": (Custom("The game is close kin to Canasta and Pennies from Heaven."),),
    "players": (Custom("Two to six can play, usually as two pairs.", "side_size"),),
    "deal": (
        Custom("One partner deals the hands, the other the feet.", "dealer", partners=True),
        Custom(
            "Turn the top card of the stock to start the discard pile. Bury a three or a wild and turn "
            "another."
        ),
        _unclear(
            "It starts with the dealer in one place, and left of the dealer in another. We say left.",
            "dealer",
        ),
    ),
    "turn": (
        _unclear(
            "One line bars starting a meld and adding to one in the same turn. The rest allows it, and so "
            "do we."
        ),
    ),
    "discard_pile": (_SHORT_PILE,),
    "books": (_RANK_AGAIN,),
    "melds": (_RANK_AGAIN,),
    "red_threes": (
        Custom("Lay a red three down however it reaches you: dealt, drawn, taken or in your foot.", _PLAYED),
    ),
    "foot": (Custom("Discarding a wild to reach your foot costs nothing."),),
    "going_out": (
        Custom(
            "If your partner says no, keep two cards: one to discard and one to play on with.", partners=True
        ),
    ),
    "table_layout": (
        Custom("Show a red card on top of a clean book, and a black card on a dirty one."),
        Custom("Show a joker on top of a wild book.", "lines.wild_books.kind"),
        Custom(
            "Usually one partner keeps the books and red threes, the other the open melds.", partners=True
        ),
    ),
}

_BY_PRESET = {
    "remastered-teams": (_REMASTERED_TEAMS, _REMASTERED),
    "remastered-singles": (_REMASTERED_SINGLES, _REMASTERED),
    "red-black": (_RED_BLACK,),
    "classic": (_CLASSIC,),
}
# Presets that mark a dirty book with a sideways wild, not with a black card on top.
SIDEWAYS_WILD = ("remastered-teams", "remastered-singles")


def customs(table: Table, topic: str) -> list[Custom]:
    """Those that still hold at this table."""
    rules, preset = table.rules, PRESETS[table.rules.based_on].rules
    return [
        custom
        for by_topic in (*_BY_PRESET.get(rules.based_on, ()), _EVERY)
        for custom in by_topic.get(topic, ())
        if (table.partners or not custom.partners)
        and all(_value(rules, path) == _value(preset, path) for path in custom.about.split())
    ]


def _value(rules: Rules, path: str) -> Any:
    value: Any = rules
    for step in path.split("."):
        if value is not None:
            value = value.get(step) if isinstance(value, dict) else getattr(value, step)
    return value
