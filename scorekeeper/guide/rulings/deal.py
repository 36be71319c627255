"""Rulings on the decks, the deal and the start of a round."""

from scorekeeper.guide.context import CLASSIC, RED_BLACK, REMASTERED, RulingContext
from scorekeeper.guide.phrases import points_for_one
from scorekeeper.guide.ruling import Decision, Topic, says, silent
from scorekeeper.rules.game import MIN_SIDES
from scorekeeper.rules.house_rules.options import decks_by_players, decks_to_shuffle
from scorekeeper.rules.ruleset import DECK_SIZE, Rules
from scorekeeper.rules.wording import ONE_PERFECT_DEAL
from scorekeeper.text.phrases import join_words, pluralise

DEAL = Topic("deal", "Decks and the deal")
PERFECT_DEAL = Topic("perfect_deal", "Perfect deal")


@DEAL.ruling("How many decks do we need?")
def decks(context: RulingContext) -> Decision:
    rules = context.rules
    rule = pluralise(rules.decks, "deck") if rules.decks else _decks_per_player(rules)
    for players, deal in sorted(rules.deal_by_players.items()):
        if deal.decks:
            rule += f"; {deal.decks} from {players} players"
    if not context.players:
        return says(
            f"Use {rule}. Each deck is 52 cards and 2 jokers.", brief=f"Use {rule}. Keep the jokers in."
        )
    if shortage := card_shortage(rules, context.players):
        return says(shortage, brief=f"Use {decks_to_shuffle(rules, context.players)}.")
    count = max(1, rules.decks_for(context.players))
    decks_text = pluralise(count, "deck")
    return says(
        f"Use {decks_text} for {pluralise(context.players, 'player')}, with 2 jokers in each: "
        f"{pluralise(count * DECK_SIZE, 'card')} in all.",
        f"The rule is {rule}.",
        brief=f"Use {decks_text}, with jokers.",
    )


def card_shortage(rules: Rules, players: int) -> str | None:
    """Explains that the rules' decks are too few for this many players, or returns None if they will do."""
    if players < MIN_SIDES or rules.has_cards_for(players):
        return None
    count = rules.decks_for(players)
    dealt = players * sum(rules.packets_for(players).values())
    return (
        f"These rules do not cover {players} players. The deal alone takes {pluralise(dealt, 'card')}, and "
        f"with {pluralise(count, 'deck')} there are {count * DECK_SIZE}. Agree on more decks."
    )


def _decks_per_player(rules: Rules) -> str:
    return decks_by_players(rules.extra_decks).replace("One per", "one deck per")


@DEAL.ruling("How many cards does each player get?")
def hand_size(context: RulingContext) -> Decision:
    rules = context.rules
    brief = "Each player gets " + join_words(
        f"a {packet} of {size}" for packet, size in context.packets.items()
    )
    steps = []
    for players in sorted(rules.deal_by_players):
        if rules.packets_for(players) != rules.packets_for(players - 1):
            steps.append(f"From {players} players: {_packets(rules.packets_for(players))}.")
    if not steps:
        return says(f"Each player gets {_packets(context.packets)}.", brief=f"{brief}.")
    players = context.players or 2 * rules.side_size
    return says(
        f"With {players} players, each gets {_packets(context.packets)}.",
        f"With 2 players: {_packets(rules.packets_for(2))}.",
        *steps,
        brief=f"{brief}, when {players} play.",
    )


def _packets(sizes: dict[str, int]) -> str:
    return join_words(f"{pluralise(size, 'card')} in the {packet}" for packet, size in sizes.items())


@DEAL.ruling("Who deals, and how?")
def dealing(context: RulingContext) -> Decision:
    if not context.rules.dealer:
        no_dealer = "There is no dealer: each player takes a stack from the draw pile and counts it out"
        if context.follows(REMASTERED) and "knee" not in context.packets:
            return says(
                f"{no_dealer} into two piles. Keep the first as your hand, and pass the second left as that "
                "player’s foot."
            )
        return says(f"{no_dealer}.")

    how = "The dealer deals all the cards face down."
    if context.follows(RED_BLACK):
        dealers = "two partners deal" if context.partners else "the dealer deals"
        how = f"Either {dealers} the hands and the feet, or all take their own cards; use one way all game."
    elif context.follows(CLASSIC) and context.partners:
        how = "One partner deals the hands and another the feet."
    passes = "The deal passes to the left each round"
    if dealer := _dealer(context, seats_left=0):
        return says(f"{passes}, and {dealer} deals round {context.round}. {how}")
    return says(f"{passes}. {how}")


def _dealer(context: RulingContext, seats_left: int) -> str | None:
    """Returns the name of this round's dealer, or of the player that many seats to the dealer's left."""
    if not context.game or not context.game.dealers or not context.round:
        return None
    names = context.game.dealers
    return names[(context.round - 1 + seats_left) % len(names)]


@DEAL.ruling("Who goes first, and which way does play go?")
def who_starts(context: RulingContext) -> Decision:
    direction = "Play passes to the left, clockwise."
    if context.rules.dealer:
        name = _dealer(context, seats_left=1)
        now = f": {name}, in round {context.round}" if name else ""
        return says(
            f"The player left of the dealer goes first{now}. {direction}",
            brief="The player left of the dealer goes first.",
        )
    if context.follows(REMASTERED):
        return says(
            f"Whoever draws the highest card goes first, aces high. {direction}",
            brief="Whoever draws the highest card goes first.",
        )
    return silent("who goes first when there is no dealer, only that play passes to the left")


@DEAL.ruling("How does the discard pile start?")
def first_discard(context: RulingContext) -> Decision:
    if context.follows(REMASTERED):
        return says(
            "Turn up three cards to start the discard pile. If the top one is a three or a wild, shuffle it "
            "back into the draw pile and turn another."
        )
    if context.follows(CLASSIC):
        return says(
            "Turn up the top card of the draw pile to start the discard pile. If it is a three or a wild, "
            "bury it in the draw pile and turn another."
        )
    return silent("how the discard pile starts")


@DEAL.ruling("What if someone was dealt the wrong number of cards?")
def misdeal(context: RulingContext) -> Decision:
    return silent("what happens when a misdeal is found after play has begun")


@PERFECT_DEAL.ruling("What is a perfect deal worth?")
def perfect_deal(context: RulingContext) -> Decision:
    if "perfect_deals" not in context.lines:
        return says(
            "These rules give no bonus for a perfect deal, which is picking up exactly the cards needed."
        )
    cards = sum(context.packets.values())
    text = (
        f"A perfect deal is picking up exactly {cards} cards from the draw pile, and scores "
        f"{points_for_one(context, 'perfect_deals')}. {ONE_PERFECT_DEAL}"
    )
    if context.follows(RED_BLACK):
        return says(
            f"{text}, but not when the cards are dealt out.",
            f"Whoever picks up too many or too few puts back or draws to reach {cards}.",
        )
    return says(f"{text}.")
