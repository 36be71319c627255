"""The topics on setting up and taking turns. Each yields its lines, the direct answer first."""

from collections.abc import Iterator

from scorekeeper.rules.guide.table import Table, counted, listed, worth
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.ruleset import Rules


def overview(table: Table) -> Iterator[str]:
    yield "Lay down cards of one rank, build them into books of seven, and score the most points."
    yield "Each player has two packets: first you play your hand, then your foot."
    yield "A round ends when someone goes out, or the stock runs out."


def players(table: Table) -> Iterator[str]:
    if game := table.game:
        yield f"This game has {game.player_count} players on {len(game.sides)} sides."
    if not table.partners:
        yield "Everyone plays alone, with their own melds and score."
        return
    if not game:
        yield f"A side is {table.rules.side_size} players."
    yield "Partners share their melds and their score."


def deal(table: Table) -> Iterator[str]:
    rules, game = table.rules, table.game
    cards = f"Each player gets a hand of {counted(rules.hand_size, 'card')} and a foot of {rules.foot_size}."
    if game:
        yield f"{cards} Use {counted(game.decks, 'deck')} for your {game.player_count} players."
    else:
        yield f"{cards} Use {decks(rules)}."
    if game and not rules.decks:
        yield f"For any number of players, use {decks(rules)}."
    yield "A deck is 52 cards and 2 jokers."
    if not rules.dealer:
        yield "There is no dealer: players take their own cards."
        return
    if game and game.dealers and table.round:
        yield f"Round {table.round}: {game.dealers[(table.round - 1) % len(game.dealers)]} deals."
    yield "The player left of the dealer goes first. The deal passes to the left."


def decks(rules: Rules) -> str:
    if rules.decks:
        return counted(rules.decks, "deck")
    extra = rules.extra_decks
    return "one deck per player" + (f", {'plus' if extra > 0 else 'less'} {abs(extra)}" if extra else "")


def perfect_deal(table: Table) -> Iterator[str]:
    if "perfect_deals" not in table.rules.lines:
        yield "These rules give no bonus for a perfect deal."
        return
    cards = table.rules.hand_size + table.rules.foot_size
    yield worth(table, "perfect_deals", f"lifting exactly {cards} cards")
    yield "Each player can earn it once a round."


def turn(table: Table) -> Iterator[str]:
    yield "Draw two cards, meld if you wish, then discard one."
    yield "You may take from the discard pile instead of drawing, but never both."
    yield "Play passes to the left."
    if table.rules.dealer:
        yield "The player left of the dealer goes first."


def discard_pile(table: Table) -> Iterator[str]:
    taken = table.rules.discards_taken
    cards = {None: "the whole pile", 1: "only the top card"}.get(taken, f"the top {taken} cards")
    yield f"You take {cards}. You must hold two cards of the top card’s rank, and meld all three at once."
    yield "Wilds cannot stand in for your pair."
    yield "A black three on top freezes the pile, for the next player only."
    yield "A red three on top cannot be taken either, since threes are never melded."
    yield {
        "never": "A wild on top cannot be taken, since wilds alone make no meld.",
        "after_opening": "A wild on top needs two more like it, and your side must have opened.",
        "always": "A wild on top needs two more like it, which start a meld of wilds.",
    }[table.rules.wild_melds]
    yield "Of the cards you take, only the top one counts toward opening."


def foot(table: Table) -> Iterator[str]:
    yield "Pick up your foot when your hand is gone. No looking before then."
    yield "Meld the last card of your hand, and you play on from the foot at once."
    yield "Discard the last card of your hand, and the foot waits for your next turn."
    yield "Cards in an unplayed foot count against you."


def stock_runs_out(table: Table) -> Iterator[str]:
    yield "If the stock runs out and nobody takes the discards, the round ends."
    yield "Nobody gets a bonus for going out. Score everything else as usual."


def table_layout(table: Table) -> Iterator[str]:
    yield "Keep your side’s melds face up. Square each finished book into a pile, apart from the open melds."


def variants(table: Table) -> Iterator[str]:
    preset = PRESETS[table.rules.based_on]
    if table.rules == preset.rules:
        yield f"These rules are “{table.rules.name}”. {preset.summary}"
    elif table.rules.name == preset.rules.name:
        yield f"These are house rules based on “{preset.rules.name}”."
    else:
        yield f"These rules are “{table.rules.name}”, house rules based on “{preset.rules.name}”."
    others = listed(f"“{other.rules.name}”" for other in PRESETS.values() if other is not preset)
    yield f"The game has no standard rules. Other versions here are {others}."
    yield "Any value can be changed as a house rule."
