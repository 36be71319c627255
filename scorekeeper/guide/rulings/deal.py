"""Setting up a round."""

from scorekeeper.guide.phrases import worth_of_one
from scorekeeper.guide.ruling import Decision, Topic, says, silent
from scorekeeper.guide.table import CLASSIC, RED_BLACK, REMASTERED, RulingContext
from scorekeeper.rules.game import MIN_SIDES
from scorekeeper.rules.house_rules.options import decks_by_players, decks_to_shuffle
from scorekeeper.rules.ruleset import DECK_SIZE, Rules
from scorekeeper.rules.wording import ONE_PERFECT_DEAL
from scorekeeper.text.phrases import join_words, pluralise

DEAL = Topic("deal", "Decks and the deal")
PERFECT_DEAL = Topic("perfect_deal", "Perfect deal")


@DEAL.ruling("How many decks do we need?")
def decks(table: RulingContext) -> Decision:
    rules = table.rules
    rule = pluralise(rules.decks, "deck") if rules.decks else _decks_per_player(rules)
    for players, deal in sorted(rules.deal_by_players.items()):
        if deal.decks:
            rule += f"; {deal.decks} from {players} players"
    if not table.players:
        return says(f"Use {rule}. Each deck is 52 cards and 2 jokers.", brief=rule)
    if shortage := too_few_cards(rules, table.players):
        return says(shortage, brief=decks_to_shuffle(rules, table.players))
    count = max(1, rules.decks_for(table.players))
    these = pluralise(count, "deck")
    return says(
        f"Use {these} for {pluralise(table.players, 'player')}, with 2 jokers in each: "
        f"{pluralise(count * DECK_SIZE, 'card')} in all.",
        f"The rule is {rule}.",
        brief=f"{these}, with jokers",
    )


def too_few_cards(rules: Rules, players: int) -> str | None:
    """Why the rules' decks will not do for this many, or None if they will."""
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
def hand_size(table: RulingContext) -> Decision:
    rules = table.rules
    brief = ", ".join(f"{packet} {size}" for packet, size in table.packets.items())
    steps = []
    for players in sorted(rules.deal_by_players):
        if rules.packets_for(players) != rules.packets_for(players - 1):
            steps.append(f"From {players} players: {_packets(rules.packets_for(players))}.")
    if not steps:
        return says(f"Each player gets {_packets(table.packets)}.", brief=brief)
    players = table.players or 2 * rules.side_size
    return says(
        f"With {players} players, each gets {_packets(table.packets)}.",
        f"With 2 players: {_packets(rules.packets_for(2))}.",
        *steps,
        brief=f"{brief}, for {players} players",
    )


def _packets(sizes: dict[str, int]) -> str:
    return join_words(f"{pluralise(size, 'card')} in the {packet}" for packet, size in sizes.items())


@DEAL.ruling("Who deals, and how?")
def dealing(table: RulingContext) -> Decision:
    if not table.rules.dealer:
        own = "There is no dealer: each player lifts a packet from the stock and counts it out"
        if table.follows(REMASTERED) and "knee" not in table.packets:
            return says(
                f"{own} into two piles. Keep the first as your hand, and pass the second left as that "
                "player’s foot."
            )
        return says(f"{own}.")

    how = "The dealer deals every packet face down."
    if table.follows(RED_BLACK):
        dealers = "two partners deal" if table.partners else "the dealer deals"
        how = (
            f"Either {dealers} the hands and the feet, or all lift their own cards; keep to one way all game."
        )
    elif table.follows(CLASSIC) and table.partners:
        how = "One partner deals the hands and another the feet."
    passes = "The deal passes to the left each round"
    if dealer := _dealer(table, 0):
        return says(f"{passes}, and {dealer} deals round {table.round}. {how}")
    return says(f"{passes}. {how}")


def _dealer(table: RulingContext, seats_left: int) -> str | None:
    """The name of this round's dealer, or of a player further round the table."""
    if not table.game or not table.game.dealers or not table.round:
        return None
    names = table.game.dealers
    return names[(table.round - 1 + seats_left) % len(names)]


@DEAL.ruling("Who goes first, and which way does play go?")
def who_starts(table: RulingContext) -> Decision:
    direction = "Play passes to the left, clockwise."
    if table.rules.dealer:
        name = _dealer(table, 1)
        now = f": {name}, in round {table.round}" if name else ""
        return says(f"The player left of the dealer goes first{now}. {direction}", brief="Left of the dealer")
    if table.follows(REMASTERED):
        return says(
            f"Whoever draws the highest card goes first, aces high. {direction}", brief="Highest card"
        )
    return silent("who goes first when there is no dealer, only that play passes to the left")


@DEAL.ruling("How does the discard pile start?")
def first_discard(table: RulingContext) -> Decision:
    if table.follows(REMASTERED):
        return says(
            "Turn up three cards to start the discard pile. If the top one is a three or a wild, shuffle it "
            "back into the stock and turn another."
        )
    if table.follows(CLASSIC):
        return says(
            "Turn up the top card of the stock to start the discard pile. If it is a three or a wild, bury "
            "it in the stock and turn another."
        )
    return silent("how the discard pile starts")


@DEAL.ruling("What if someone was dealt the wrong number of cards?")
def misdeal(table: RulingContext) -> Decision:
    return silent("what happens when a misdeal is found after play has begun")


@PERFECT_DEAL.ruling("What is a perfect deal worth?")
def perfect_deal(table: RulingContext) -> Decision:
    if "perfect_deals" not in table.lines:
        return says(
            "These rules give no bonus for a perfect deal, which is lifting exactly the cards needed."
        )
    cards = sum(table.packets.values())
    text = (
        f"A perfect deal is lifting exactly {cards} cards from the stock, and scores "
        f"{worth_of_one(table, 'perfect_deals')}. {ONE_PERFECT_DEAL}"
    )
    if table.follows(RED_BLACK):
        return says(
            f"{text}, but not when the cards are dealt out.",
            f"Whoever lifts too many or too few puts back or draws to reach {cards}.",
        )
    return says(f"{text}.")
