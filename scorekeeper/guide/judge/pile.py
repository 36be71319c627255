"""Judges “can I take the discard pile, with this on top and these in hand?”."""

from dataclasses import dataclass, replace

from scorekeeper.guide.context import REMASTERED, RulingContext
from scorekeeper.guide.judge.judgement import NO, YES, Fan, Judgement, Reason, by_ruling, for_checker
from scorekeeper.guide.judge.minimum import weigh_opening
from scorekeeper.guide.judge.opening import OPENING_RULINGS
from scorekeeper.guide.judge.reading.cards import ANY_CARD, NATURAL, NUMBER, THREES, WILD, Mention, Unreadable
from scorekeeper.guide.judge.reading.sentence import JOINERS, KINDS, Sentence, Term, mentions_in, split_terms
from scorekeeper.guide.judge.reading.vocabulary import Cue
from scorekeeper.guide.phrases import plural_card
from scorekeeper.rules.melds import check_meld, rank_of
from scorekeeper.rules.opening import MAX_HAND, find_most_points
from scorekeeper.rules.ruleset import WILDS

_TOP_CUES = (Cue.ON_TOP, Cue.TOP_CARD, Cue.THREW)
_TABLE_NOUNS = (Cue.MELD, Cue.BOOK)
_CONSULTED = ("take_pile", "take_onto_meld", "take_to_open", "freeze")


@dataclass(frozen=True)
class Position:
    top: str
    hand: list[str] | None  # None when the question does not say
    melded: list[Mention]  # with a count of 0 for “no kings down”
    opened: bool | None


def judge_pile(context: RulingContext, sentence: Sentence) -> Judgement:
    cues = (Cue.TAKE, Cue.PILE, Cue.IN_HAND, Cue.DOWN, Cue.OPEN, Cue.LAY, Cue.ENOUGH, Cue.UNFINISHED, Cue.ON)
    sentence.allow_only(*cues, *_TOP_CUES, *_TABLE_NOUNS, *KINDS)
    if "drew" in sentence.words:
        raise Unreadable  # whoever has drawn in this turn may not take the pile too
    position = _read_position(sentence)
    reason = _explain(context, sentence, position)
    fans = [Fan("On top", [position.top])]
    consulted = [*_CONSULTED]
    if position.hand:
        fans.append(Fan("In hand", position.hand))
    if not set(WILDS).isdisjoint(for_checker(context.rules, [position.top, *(position.hand or [])])):
        consulted += ["wild_on_top", "take_with_wild", "wild_meld"]
    if not position.opened:
        consulted += OPENING_RULINGS
    return Judgement("Can I take the discard pile?", reason, fans, consulted)


def _read_position(sentence: Sentence) -> Position:
    top, terms = _take_top(sentence)
    opened = sentence.opened
    if sentence.has(Cue.OPEN):
        if opened:
            raise Unreadable
        opened = False
    held: list[Mention] = []
    melded: list[Mention] = []
    for place in split_terms(terms, (Cue.AND, Cue.WITH, *KINDS, *_TABLE_NOUNS, Cue.UNFINISHED)):
        stretch = terms[place.start : place.stop]
        mentions = mentions_in(stretch)
        if not _is_on_table(terms, place):
            if {mention.card for mention in held} & {
                mention.card for mention in mentions if not mention.is_listed
            }:
                raise Unreadable  # the same cards, named twice
            held += mentions
        elif mentions == [Mention(NUMBER, 0)]:
            opened = False  # “we have no melds down”
        elif mentions[0].count == 0:
            melded += [replace(mention, count=0) for mention in mentions]
        elif opened is False:
            raise Unreadable
        else:
            melded += mentions
            opened = True

    if any(
        mention.card == NUMBER and (mention is not held[0] or (mention.count or 0) > 3) for mention in held
    ):
        raise Unreadable  # “two jokers as the pair”, “7 and joker”
    hand: list[str] | None = []
    for mention in held:
        if hand is not None and mention.count is not None and mention.card != ANY_CARD:
            hand += [top if mention.card in (NUMBER, NATURAL) else mention.card] * mention.count
        else:
            hand = None
    if hand and len(hand) > MAX_HAND:
        raise Unreadable
    if not hand and not any(mention.card in (top, NUMBER) and mention.count == 0 for mention in held):
        hand = None
    return Position(top, hand, melded, opened)


def _take_top(sentence: Sentence) -> tuple[str, list[Term]]:
    """Returns the card on top, and the terms without it. Raises Unreadable."""
    terms = [term for term in sentence.terms if term != Cue.IS]
    places = set()
    for index, term in enumerate(terms):
        neighbours = {
            Cue.ON_TOP: (index - 1, index + 1),
            Cue.TOP_CARD: (index + 1, index - 1),
            Cue.THREW: (index + 1, index - 1),
            Cue.TAKE: (index + 1,),
            Cue.ON: (index + 1,)
            if terms[index - 1] in (Cue.TAKE, Cue.PILE)
            else (),  # “take the pile on a jack”
        }
        for place in neighbours.get(term, ()) if isinstance(term, Cue) else ():
            found = terms[place] if 0 <= place < len(terms) else None
            if isinstance(found, Mention) and found.is_card and found.count in (1, None):
                if term in _TOP_CUES or (found.count and not found.is_listed):
                    places.add(place)
                break
    tops = {mention.card for mention in mentions_in([terms[place] for place in places])}
    if len(tops) != 1 or NATURAL in tops:
        raise Unreadable
    return tops.pop(), [Cue.ON_TOP if index in places else term for index, term in enumerate(terms)]


def _is_on_table(terms: list[Term], place: range) -> bool:
    """Whether a stretch names cards that are melded, and not in hand. Raises Unreadable if it may be both."""
    stretch = terms[place.start : place.stop]
    before = terms[place.start - 1] if place.start else None
    after = terms[place.stop] if place.stop < len(terms) else None
    while stretch[-1] in JOINERS:
        stretch, after = stretch[:-1], None
    if stretch[0] in JOINERS:
        before = None
    has_noun = not set(_TABLE_NOUNS).isdisjoint(stretch)
    is_down = Cue.DOWN in (before, after)
    is_list = (
        len(
            [
                mention
                for mention in mentions_in(stretch)
                if mention.count and not mention.is_wild and not mention.is_listed
            ]
        )
        > 1
    )
    if (
        before in (Cue.AS, Cue.ON)
        or (before == Cue.LAY and after != Cue.TAKE)
        or (has_noun and before != Cue.HOLD and not is_down)
    ):
        raise Unreadable
    if (is_down or has_noun) and (after == Cue.IN_HAND or (is_list and set(JOINERS).intersection(stretch))):
        raise Unreadable
    if has_noun and not is_down and Cue.AND in stretch:
        raise Unreadable  # “I have two kings and meld them”
    return is_down or has_noun


def _explain(context: RulingContext, sentence: Sentence, position: Position) -> Reason:
    rules, top = context.rules, position.top
    if top in THREES:
        return Reason(NO, "freeze", "The pile cannot be taken with a three on top.")
    if top in (*WILDS, WILD) and (rules.wild_blocks_pile or rules.wild_melds == "never"):
        return by_ruling(context, NO, "wild_on_top")
    if top == WILD:
        raise Unreadable
    of_rank = [mention for mention in position.melded if mention.card == top and mention.count != 0]
    if of_rank and context.follows(REMASTERED):
        return by_ruling(context, NO, "take_onto_meld")
    if position.opened is False and rules.open_to_take_pile:
        return by_ruling(context, NO, "take_to_open")
    if position.hand is None:
        return Reason("", "take_pile", f"It depends on whether you hold two {plural_card(top)}.")

    meld = _meld_with_top(context, top, position.hand)
    if not meld:
        return _explain_no_pair(context, top, position.hand)
    on_table = sum(
        mention.count or 0 for mention in position.melded if mention.card == top or mention.is_wild
    )
    if of_rank and rules.max_meld_size and on_table + len(meld) > rules.max_meld_size:
        raise Unreadable  # the rules do not say where the cards past a full meld go
    reason = Reason(YES, "take_pile", "You hold the pair that it takes, and must meld all three at once.")
    if not position.opened:
        unopened = _explain_unopened(context, sentence, meld, position.hand)
        if position.opened is False:
            return unopened
        if unopened.verdict != YES:
            text = f"It depends on whether {context.you_have} opened. If so, you may. If not: {unopened.text}"
            reason = Reason("", "take_pile", text)
    names_melds = any(
        mention.is_card and (mention.count != 0 or mention.card == top) for mention in position.melded
    )
    if context.follows(REMASTERED) and not names_melds:
        melded = f"{context.you_have} already melded {plural_card(top)}"
        if reason.verdict == YES:
            return Reason(
                "", "take_pile", f"It depends on whether {melded}. If so, you may not. If not, you may."
            )
        return replace(reason, proviso=f"You may not if {melded}.")
    return reason


def _meld_with_top(context: RulingContext, top: str, hand: list[str]) -> list[str] | None:
    """Returns the three cards that must be melded, or None if the hand has no pair for the top card."""
    if hand.count(top) >= 2:
        return [top] * 3
    if top in WILDS and WILD in hand:
        raise Unreadable
    wilds = [card for card in for_checker(context.rules, hand) if card in WILDS]
    if context.rules.take_with_wild and top in hand and top not in WILDS and wilds:
        meld = [top, top, wilds[0]]
        return None if check_meld(context.rules, meld, opened=True) else meld
    return None


def _explain_no_pair(context: RulingContext, top: str, hand: list[str]) -> Reason:
    if top in WILDS:
        return by_ruling(context, NO, "wild_on_top")
    has_wild = not set(WILDS).isdisjoint(for_checker(context.rules, hand))
    if has_wild and not context.rules.take_with_wild:
        return by_ruling(context, NO, "take_with_wild")
    held = "only one" if top in hand else "none"
    return Reason(NO, "take_pile", f"You need two {plural_card(top)} in your hand, and you have {held}.")


def _explain_unopened(context: RulingContext, sentence: Sentence, meld: list[str], hand: list[str]) -> Reason:
    """Judges the top card and the hand as an opening."""
    rules, top = context.rules, meld[0]
    if rules.open_to_take_pile:
        return by_ruling(context, NO, "take_to_open")
    if fault := check_meld(rules, meld):
        return Reason(NO, "take_to_open", fault.message)
    if WILD in hand:
        raise Unreadable
    cards = [top, *(card for card in hand if card not in THREES)]
    melds = find_most_points(rules, context.round or 1, cards)
    if rank_of(meld) not in map(rank_of, melds):
        raise Unreadable
    weighed = weigh_opening(context, sentence, melds)
    if weighed.verdict == YES:
        return Reason(
            YES, "take_to_open", f"You hold the pair, and can open with the top card. {weighed.text}"
        )
    return replace(weighed, ruling="take_to_open", proviso="Other melds from your hand may make up the rest.")
