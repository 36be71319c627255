"""Every ruling, by topic. Each fact about the game is worded in one of these modules."""

from scorekeeper.guide.rulings import (
    books,
    deal,
    discard_pile,
    foot,
    game,
    going_out,
    melds,
    opening,
    players,
    scoring,
    threes,
    turn,
    wilds,
)

TOPICS = (
    game.OVERVIEW,
    players.PLAYERS,
    deal.DEAL,
    deal.PERFECT_DEAL,
    turn.TURN,
    discard_pile.DISCARD_PILE,
    melds.MELDS,
    wilds.WILDS,
    books.BOOKS,
    opening.OPENING,
    threes.RED_THREES,
    threes.BLACK_THREES,
    foot.FOOT,
    going_out.GOING_OUT,
    going_out.STOCK,
    scoring.CARD_VALUES,
    scoring.SCORING,
    scoring.PENALTIES,
    game.WINNING,
    books.LAYOUT,
    game.VARIANTS,
)

RULINGS = {}
for topic in TOPICS:
    for ruling in topic.rulings:
        RULINGS[ruling.id] = ruling
