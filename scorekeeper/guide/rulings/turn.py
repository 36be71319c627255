"""Rulings on drawing and discarding."""

from scorekeeper.guide.context import REMASTERED, RulingContext
from scorekeeper.guide.phrases import by_round, plural_card, varies_by_round
from scorekeeper.guide.ruling import Decision, Topic, no, says, silent, yes
from scorekeeper.rules.ruleset import DiscardBan
from scorekeeper.text.phrases import capitalise, pluralise

TURN = Topic("turn", "Your turn")


@TURN.ruling("What do I do on my turn?")
def turn(context: RulingContext) -> Decision:
    return says(
        f"First draw {_cards_drawn(context)} or take the discard pile, then start or add to as many melds as "
        "you wish. Last, discard one card, which ends your turn.",
        brief=f"Draw {_cards_drawn(context)}, or take the discard pile. Then start or add to any melds you "
        "wish. A discard ends your turn.",
    )


@TURN.ruling("How many cards do I draw?")
def draw_count(context: RulingContext) -> Decision:
    cards = _cards_drawn(context)
    return says(
        f"Draw {cards} from the draw pile each turn, unless you take the discard pile instead.",
        brief=f"Draw {cards}.",
    )


def _cards_drawn(context: RulingContext) -> str:
    rules = context.rules
    if not varies_by_round(rules, rules.draw_count):
        return pluralise(rules.draw_count[0], "card")
    if context.round:
        return f"{pluralise(rules.cards_drawn(context.round), 'card')} (in round {context.round})"
    return f"{by_round(rules, rules.draw_count)} cards (by round)"


@TURN.ruling("Must every turn end with a discard?")
def must_discard(context: RulingContext) -> Decision:
    endings = {
        "played": "except the one in which you go out",
        "either": "though you may go out without one",
        "discarded": "even the one in which you go out",
    }
    return yes(f"Every turn ends with one discard, {endings[context.rules.last_card]}.")


@TURN.ruling("Can I both draw and take the discard pile?")
def draw_and_take(context: RulingContext) -> Decision:
    return no("You either draw from the draw pile or take from the discard pile, never both in one turn.")


@TURN.ruling("Can I discard a wild?")
def discard_wild(context: RulingContext) -> Decision:
    ban = context.rules.discard_ban
    if ban and ban.rank == "wild":
        return no(f"{capitalise(_banned(context, ban))}.")
    allowed = "You may discard a wild, at no cost"
    if context.follows(REMASTERED):
        allowed += ", once you hold no black three"
    if context.rules.wild_blocks_pile:
        return yes(f"{allowed}. The pile cannot be taken while it lies on top.")
    return yes(f"{allowed}.")


@TURN.ruling("Which cards may I discard?")
def discard_choice(context: RulingContext) -> Decision:
    limits = []
    briefs = []
    if context.follows(REMASTERED):
        limits.append("black threes must be discarded before any other card")
        briefs.append("discard black threes before any other card")
    if ban := context.rules.discard_ban:
        limits.append(_banned(context, ban))
        until = "" if ban.ends == "never" else f" until every {context.side_noun} has a book of them"
        briefs.append(f"do not discard {plural_card(ban.rank)}{until}")
    if "red_threes_played" in context.lines:
        limits.append("a red three is laid down instead")
    brief = capitalise(", and ".join(briefs) or "discard any one card") + "."
    free = "even one that you just drew or that fits a meld"
    if not limits:
        return says(f"You may discard any card, {free}.", brief=brief)
    return says(
        f"{capitalise(', and '.join(limits))}. Otherwise you may discard any card, {free}.", brief=brief
    )


def _banned(context: RulingContext, ban: DiscardBan) -> str:
    words = f"{plural_card(ban.rank)} may not be discarded"
    if ban.ends != "never":
        words += f" until every {context.side_noun} has a book of them"
    if ban.ends == "with_books_except_last_card":
        words += " (and never to go out)"
    return words


@TURN.ruling("Must I meld when I can?")
def must_meld(context: RulingContext) -> Decision:
    cards = "any card but a red three" if "red_threes_played" in context.lines else "cards"
    return no(
        f"You may hold {cards} back for as long as you like, though what you hold counts against you if the "
        "round ends. Only taking the discard pile forces a meld."
    )


@TURN.ruling("What if someone plays out of turn?")
def out_of_turn(context: RulingContext) -> Decision:
    return silent("what happens when someone plays out of turn or is skipped")


@TURN.ruling("Can I take back a card?")
def take_back(context: RulingContext) -> Decision:
    return silent("whether a card that was laid or discarded may be taken back")


@TURN.ruling("What if I drew too many cards, or too few?")
def drew_wrong(context: RulingContext) -> Decision:
    return silent("what happens when someone draws too many cards or too few")


@TURN.ruling("What if a card is dropped or shown by accident?")
def exposed_card(context: RulingContext) -> Decision:
    return silent("what happens when a card is dropped or shown by accident, in the deal or in play")
