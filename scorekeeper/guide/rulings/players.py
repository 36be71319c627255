"""Rulings on who plays, and with whom."""

from scorekeeper.guide.context import CLASSIC, REMASTERED, RulingContext
from scorekeeper.guide.ruling import Decision, Topic, no, says, silent
from scorekeeper.guide.rulings.deal import card_shortage
from scorekeeper.rules.game import MAX_SIDES
from scorekeeper.text.phrases import join_words, pluralise

PLAYERS = Topic("players", "Players and partners")

ALONE = "Everyone plays alone at this table"

# By preset: whom its sheet is for, and the numbers of players that this allows.
_MEANT_FOR = {
    "remastered-teams": ("4 to 8 players, in two teams or several pairs", (4, 6, 8)),
    "remastered-singles": ("2 to 8 players, each alone", range(2, 9)),
    "red-black": ("two pairs, two teams of three, or everyone alone", range(2, MAX_SIDES + 1)),
    "classic": ("2 to 6 players, usually two pairs", range(2, 7)),
    "knee": ("4 players, in two pairs", (4,)),
    "pennies": ("6 players, in two teams of three", (6,)),
}


@PLAYERS.ruling("How many can play, and in what teams?")
def player_count(context: RulingContext) -> Decision:
    size, players = context.rules.side_size, context.players_asked
    meant_for, counts = _MEANT_FOR[context.rules.based_on]
    if size != context.preset.side_size:
        meant_for = f"2 to {MAX_SIDES} " + (f"teams of {size}" if size > 1 else "players, each alone")
        counts = range(2 * size, MAX_SIDES * size + 1, size)
    usual = f"These rules are for {meant_for}."
    if not players:
        return says(usual)
    if shortage := card_shortage(context.rules, players):
        return says(f"{shortage} {usual}")
    if players in counts:
        return says(f"{players} can play, {_sides_for(players, size)}. {usual}")
    if 2 <= players <= MAX_SIDES or players % 2 == 0:
        return says(f"{usual} With {players}, you would play {_sides_for(players, 2)}, as a house rule.")
    return says(f"{usual} They do not cover {pluralise(players, 'player')}.")


def _sides_for(players: int, side_size: int) -> str:
    if side_size > 2 and players % side_size == 0:
        return f"as {players // side_size} teams of {side_size}"
    if side_size == 1 or players == 2 or players % 2:
        return "each alone"
    if players == 4:
        return "as two pairs"
    return "as " + join_words([f"two teams of {players // 2}", f"{players // 2} pairs"], "or")


@PLAYERS.ruling("How are partners chosen, and where do they sit?")
def seating(context: RulingContext) -> Decision:
    choosing = "These rules do not say how to choose partners."
    if not context.partners:
        return says(f"{ALONE}, so there are no partners and any seat will do.")
    if context.follows(CLASSIC) and context.rules.side_size == 2:
        return says(f"Partners sit across from each other. {choosing}")
    if context.follows(CLASSIC + REMASTERED):
        return says(f"Partners do not sit next to each other: the teams take alternate seats. {choosing}")
    return silent("how partners are chosen or where they sit")


@PLAYERS.ruling("May partners talk about their cards?")
def table_talk(context: RulingContext) -> Decision:
    if not context.partners:
        return says(f"{ALONE}, so there is no partner to talk to or signal.")
    if context.follows(REMASTERED):
        return no(
            "Partners may not discuss the play or their cards. You may only announce that you are picking "
            "up your foot, and ask to go out."
        )
    return silent("what partners may say or show, beyond asking to go out")


@PLAYERS.ruling("What if a player has to leave?")
def player_leaves(context: RulingContext) -> Decision:
    return silent("what happens when a player has to leave, or whether someone else may take over")
