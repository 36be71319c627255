"""Decides what is asked about the cards that a question names, and hands it to the judge of that."""

from collections.abc import Callable
from dataclasses import replace

from scorekeeper.guide.context import RulingContext
from scorekeeper.guide.judge.addition import judge_addition
from scorekeeper.guide.judge.discard import judge_discard
from scorekeeper.guide.judge.going_out import judge_going_out
from scorekeeper.guide.judge.judgement import Judgement
from scorekeeper.guide.judge.meld import judge_meld
from scorekeeper.guide.judge.opening import judge_opening
from scorekeeper.guide.judge.pile import judge_pile
from scorekeeper.guide.judge.reading.cards import ANY_CARD, NATURAL, NUMBER, WILD, Mention, Unreadable
from scorekeeper.guide.judge.reading.phrase import KINDS, NOUNS
from scorekeeper.guide.judge.reading.pile import TOP_CUES
from scorekeeper.guide.judge.reading.sentence import Sentence, read_sentence
from scorekeeper.guide.judge.reading.vocabulary import Cue
from scorekeeper.guide.judge.worth import judge_worth
from scorekeeper.rules.ruleset import SMALLEST_MELD

Judge = Callable[[RulingContext, Sentence], Judgement]

_ADDING = (Cue.ON, Cue.ON_IT, Cue.ADD, Cue.FINISH)


def judge_question(context: RulingContext, question: str) -> Judgement | None:
    """Returns None unless the question names cards, and every word of it is understood."""
    try:
        sentence = read_sentence(question)
        judge = _choose_judge(sentence)
        has_numbers = sentence.minimum is not None or sentence.points is not None
        if sentence.has(Cue.DISPUTE) and not _asks_afresh(sentence):
            return None
        if not _names_cards(sentence) or (has_numbers and judge not in (judge_opening, judge_pile)):
            return None
        number = _round_asked(context, sentence)
        return replace(judge(replace(context, round=number), sentence), round=number)
    except Unreadable:
        return None


def _asks_afresh(sentence: Sentence) -> bool:
    """Whether “she says I can't” is followed by “can I?”, and not by “is she right?”.

    A no to going out may be a partner's, which settles it.
    """
    asks = sentence.has(Cue.MAY) and not sentence.says("right", "correct")
    return asks and not sentence.has(Cue.GO_OUT)


def _names_cards(sentence: Sentence) -> bool:
    """Whether it is about certain cards or books. “Can I discard a wild?” asks for a ruling."""
    counted = 0
    for mention in sentence.mentions:
        if mention.card not in (WILD, NATURAL, NUMBER, ANY_CARD):
            return True
        if mention.is_card or sentence.has(Cue.GO_OUT):
            counted += mention.count or 0
    return counted > 1 or (sentence.has(Cue.GO_OUT) and all(map(sentence.has, KINDS)))


def _round_asked(context: RulingContext, sentence: Sentence) -> int | None:
    if sentence.round is None:
        return context.round
    relative = {"next": context.round and context.round + 1, "last": context.rules.rounds}
    number = sentence.round if isinstance(sentence.round, int) else relative[sentence.round]
    if sentence.round == "last" and sentence.says("had", "did", "was", "this", "opened", "went"):
        raise Unreadable  # the one before this
    if not number or number > context.rules.last_round:
        raise Unreadable
    return number


def _choose_judge(sentence: Sentence) -> Judge:
    if sentence.has(Cue.OPEN, Cue.MINIMUM):
        sentence.refuse("after", "once", "already", "earlier")  # they may have opened
    if sentence.has(Cue.TAKE):
        return judge_addition if _meld_takes(sentence) else judge_pile
    if sentence.has(Cue.ON_TOP) and sentence.has(Cue.LAY, Cue.ADD) and sentence.says("discard", "discards"):
        return judge_discard
    if sentence.has(Cue.DISCARD, Cue.THREW) and not sentence.has(Cue.ON, Cue.ON_IT):
        return judge_discard
    if sentence.has(Cue.GO_OUT):
        return judge_going_out
    if sentence.has(Cue.WORTH):
        return judge_worth
    if not sentence.opened and _is_about_opening(sentence):
        return judge_opening
    if (
        sentence.has(*_ADDING)
        or _lays_on_a_meld(sentence)
        or any(mention.ordinal for mention in sentence.mentions)
    ):
        return judge_addition
    if sentence.has(Cue.MAY, Cue.IS, Cue.LAY, Cue.ENOUGH, *NOUNS):
        return judge_meld
    return judge_worth


def _meld_takes(sentence: Sentence) -> bool:
    """Whether it is a meld that takes, as in “will our four sevens take a deuce?”."""
    if not sentence.says("take", "takes") or sentence.has(Cue.PILE, Cue.LAY, *TOP_CUES):
        return False
    subject = sentence.at(sentence.terms.index(Cue.TAKE) - 1)
    if isinstance(subject, Mention):
        return sum(mention.count or SMALLEST_MELD for mention in sentence.mentions[:-1]) >= SMALLEST_MELD
    return subject in (Cue.MELD, Cue.BOOK)


def _lays_on_a_meld(sentence: Sentence) -> bool:
    """Whether it is like “we have three nines down, can I play a deuce there?”."""
    match sentence.without(Cue.COMMA, Cue.WITH).terms:
        case (*earlier, Cue.MAY, Cue.LAY, Mention(count=1)):
            is_on_table = Cue.DOWN in earlier or Cue.MELD in earlier
            return is_on_table and sentence.says("there", "on too", "with them", "with it")
    return False


def _is_about_opening(sentence: Sentence) -> bool:
    """Whether it is about opening, or may be: “is that enough?”, “can I lay these in round 2?”."""
    if sentence.has(Cue.OPEN, Cue.MINIMUM) or sentence.minimum is not None:
        return True
    if sentence.has(Cue.BOOK, Cue.PILE, *_ADDING) or _names_a_meld(sentence):
        return False
    return sentence.has(Cue.ENOUGH, Cue.START) or sentence.opened is False or sentence.round is not None


def _names_a_meld(sentence: Sentence) -> bool:
    """Whether “meld” is a noun, as in “is that a meld?”, and not a verb."""
    if not sentence.has(Cue.MELD):
        return False
    before = sentence.at(sentence.terms.index(Cue.MELD) - 1)
    return before in (Cue.AS, Cue.LAY, Cue.START) or (sentence.has(Cue.IS) and not sentence.has(Cue.ENOUGH))
