"""Rulings on the game as a whole: what it is, who wins, and which rules these are."""

from scorekeeper.guide.context import RulingContext
from scorekeeper.guide.ruling import Decision, Topic, no, says
from scorekeeper.rules.house_rules.switch import rules_for_next_game
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.ruleset import MAX_ROUNDS
from scorekeeper.text.numbers import format_number
from scorekeeper.text.phrases import join_words, pluralise

OVERVIEW = Topic("overview", "The game in short")
WINNING = Topic("winning", "Winning")
VARIANTS = Topic("variants", "Versions and house rules")

_SOURCES = {
    "remastered-teams": "the Hand & Foot Remastered instructions for teams",
    "remastered-singles": "the Hand & Foot Remastered instructions for singles",
    "red-black": "a family’s rule sheet that credits pagat.com",
    "classic": "the rule sheet at gamerules.com",
    "knee": "two families’ rules and denexa.com",
    "pennies": "rummy-games.com, pagat.com and gamerules.com",
}


@OVERVIEW.ruling("How does the game go?")
def aim(context: RulingContext) -> Decision:
    packets = ", then your ".join(context.packets)
    return says(
        f"Lay down cards of one rank and build them into books of seven, playing your {packets}, until "
        f"someone goes out and the round is scored. {winning(context).text}"
    )


@OVERVIEW.ruling("Is this the same as Canasta?")
def canasta(context: RulingContext) -> Decision:
    extra = join_words(f"a {packet}" for packet in context.packets if packet != "hand")
    return no(
        f"This game is a close relative of Canasta, but it takes more decks and each player has {extra} as "
        "well as a hand. A canasta is called a book here, and Canasta’s own rules do not apply."
    )


@WINNING.ruling("When does the game end, and who wins?")
def winning(context: RulingContext) -> Decision:
    rules = context.rules
    rounds = pluralise(rules.last_round, "round")
    if not rules.target_score:
        text = f"The highest total after {rounds} wins."
        return says(text, brief=text)
    target = format_number(rules.target_score)
    ends = f"The highest total wins, after the round that leaves a {context.side_noun} at {target} or more"
    if rules.rounds:
        return says(
            f"{ends}, or after {rounds} if that comes first.",
            brief=f"Play to {target} or for {rounds}, whichever comes first.",
        )
    return says(
        f"{ends}.",
        f"No game runs past {MAX_ROUNDS} rounds.",
        brief=f"Play to {target}. The highest total wins.",
    )


@WINNING.ruling("What if there is a tie?")
def tie(context: RulingContext) -> Decision:
    return says(
        f"{context.side_noun.capitalize()}s that tie for the highest total share the win. "
        "No extra round is played."
    )


@WINNING.ruling("Who is ahead, and by how much?")
def behind(context: RulingContext) -> Decision:
    game = context.game
    if not game:
        return says("Whoever has the highest running total is ahead. Ask inside a game to see by how much.")
    best = max(game.totals)
    if game.unopposed:
        return says(f"Nobody is ahead. This score of {format_number(best)} has no opponent.")
    gaps = []
    for side, total in zip(game.sides, game.totals, strict=True):
        if total < best:
            gaps.append(f"{side.name}, {format_number(best - total)} behind with {format_number(total)}")
    if not gaps:
        return says(f"The {context.side_noun}s are tied at {format_number(best)}.")
    leaders = join_words(game.sides[side].name for side in game.leaders)
    status = "Won" if game.finished else "In the lead"
    return says(f"{status}: {leaders}, with {format_number(best)}. Then {'; '.join(gaps)}.")


@VARIANTS.ruling("Which rules are these, and how do others differ?")
def variants(context: RulingContext) -> Decision:
    rules, preset = context.rules, context.preset
    if rules_for_next_game(rules) == preset:
        description = f"“{rules.name}”"
    elif rules.name == preset.name:
        description = f"house rules based on “{preset.name}”"
    else:
        description = f"“{rules.name}”, house rules based on “{preset.name}”"
    versions = [f"{other.rules.name}: {other.summary}" for other in PRESETS.values()]
    return says(
        f"These rules are {description}. The game has no official rules: versions differ in the deal, the "
        "points and the books to go out, and any value can be changed as a house rule.",
        f"“{preset.name}” follows {_SOURCES[rules.based_on]}.",
        *versions,
    )
