"""Judges “can I add this to that meld or book?”."""

from collections.abc import Sequence

from scorekeeper.guide.context import RulingContext
from scorekeeper.guide.judge.judgement import (
    NO,
    YES,
    Fan,
    Judgement,
    Reason,
    by_ruling,
    explain_fault,
    explain_legal,
    for_checker,
    meld_rulings,
)
from scorekeeper.guide.judge.reading.cards import ANY_CARD, NATURAL, NUMBER, THREES, Mention, Unreadable
from scorekeeper.guide.judge.reading.melds import WITHIN_MELD, exact_meld, fitting_melds
from scorekeeper.guide.judge.reading.sentence import KINDS, NOUNS, Sentence, Term, mentions_in, split_terms
from scorekeeper.guide.judge.reading.vocabulary import Cue
from scorekeeper.rules.melds import check_addition, check_meld, count_wilds, rank_of
from scorekeeper.rules.ruleset import BOOK_SIZE, SMALLEST_MELD

_VERBS = (Cue.ADD, Cue.LAY, Cue.DISCARD, Cue.MELD)
_STATES = (Cue.DOWN, Cue.IN_HAND, Cue.FINISHED, Cue.UNFINISHED, Cue.INSIDE)
_QUESTION = "Can I add this?"


def judge_addition(context: RulingContext, sentence: Sentence) -> Judgement:
    players = (Cue.THEY, Cue.PARTNER)
    sentence.allow_only(Cue.TAKE, Cue.ON, Cue.ON_IT, Cue.FINISH, *_VERBS, *_STATES, *NOUNS, *KINDS, *players)
    if not sentence.has(Cue.MAY) and sentence.has(Cue.IS) and not sentence.has(Cue.ADD, Cue.TAKE, Cue.FINISH):
        raise Unreadable
    if sentence.opened is False or (sentence.has(Cue.TAKE) and sentence.words.isdisjoint(("take", "takes"))):
        raise Unreadable
    if any(
        mention.card == ANY_CARD and mention.place not in (None, BOOK_SIZE) for mention in sentence.mentions
    ):
        raise Unreadable
    place = _find_added(sentence)
    mentions = mentions_in(sentence.terms[place.start : place.stop])
    target, finishes = _find_target(sentence, place)
    added = _added_cards(sentence, mentions, target)

    if sentence.has(Cue.THEY):
        if sentence.at(sentence.terms.index(Cue.THEY) - 1) != Cue.ON or sentence.words.isdisjoint(
            ("i", "we")
        ):
            raise Unreadable
        return _judge_on_opponents(context, added)

    exact = exact_meld(target)
    if exact and len(exact) < BOOK_SIZE and (Cue.FINISHED in target or Cue.INSIDE in target):
        raise Unreadable  # “our finished book of five kings”, “five kings with a joker in it”
    melds = [exact] if exact else _possible_melds(context, target, mentions, added, finishes)
    reasons = [_explain(context, meld, added, finishes) for meld in melds]
    reason = reasons[0]
    if not exact:
        reason = _agree(context, reasons, melds, added)
    is_uncounted = any(mention.count is None for mention in mentions)
    if is_uncounted and reason.verdict == YES and (len(melds[0]) < BOOK_SIZE or mentions[0].is_wild):
        raise Unreadable  # one fits, but “my jokers” may not

    shown = Fan("On the table", exact or melds[0][:1], is_book=not exact)
    consulted = meld_rulings(for_checker(context.rules, [*melds[-1], *added]))
    if len(melds[-1]) + len(added) > BOOK_SIZE:
        consulted += ["add_to_book", "wild_to_book"]
    fans = [shown, Fan("To add", added)]
    return Judgement(_QUESTION, reason, fans, consulted, [[*exact, *added]] if exact else [])


def _judge_on_opponents(context: RulingContext, added: list[str]) -> Judgement:
    reason = by_ruling(context, NO, "opponent_melds")
    return Judgement("Can I add this to an opponent’s meld?", reason, [Fan("To add", added)], [])


def _find_added(sentence: Sentence) -> range:
    """Returns where the cards to be added are named. Raises Unreadable."""
    lists = split_terms(sentence.terms, (Cue.AND,))
    asked_at = sentence.terms.index(Cue.MAY) if sentence.has(Cue.MAY) else 0
    if len(lists) == 2 and sentence.terms[lists[0].stop : lists[1].start] == (Cue.WITH,):
        # “Can I build on our fives with a joker?”
        if (
            _is_few(sentence, lists[0])
            or not _is_few(sentence, lists[1])
            or sentence.at(lists[0].start - 1) == Cue.HOLD
        ):
            raise Unreadable
        return lists[1]
    for place in lists:
        before, after = sentence.at(place.start - 1), sentence.at(place.stop)
        finishes = Cue.FINISH in sentence.terms[: place.start]
        first = mentions_in(sentence.terms[place.start : place.stop])[0]
        if first.card == ANY_CARD and first.place:
            continue
        earlier = sentence.at(place.start - 2)
        if before == Cue.IS and isinstance(earlier, Mention) and earlier.place:
            return place  # “can the seventh card be a joker?”
        if before in (Cue.ADD, Cue.TAKE) and sentence.at(place.start) != Cue.AND:
            return place
        if before == Cue.WITH and (finishes or sentence.at(place.start - 2) == Cue.ADD):
            return place
        if before in _VERBS and place.start > asked_at and after != Cue.DOWN and before != Cue.MELD:
            return place
        if before == Cue.MAY and after in (Cue.ADD, Cue.FINISH, Cue.IS):
            return place
    for place in lists:
        following = [term for term in sentence.terms[place.stop :] if term not in (Cue.IS, Cue.MAY, *_VERBS)]
        if following[:1] in ([Cue.ON], [Cue.ON_IT]):
            return place
    # “I drew a joker, can it go on our kings?”
    few = [place for place in lists if sentence.at(place.start - 1) == Cue.HOLD and _is_few(sentence, place)]
    if len(few) != 1:
        raise Unreadable
    return few[0]


def _is_few(sentence: Sentence, place: range) -> bool:
    counts = [
        mention.count or SMALLEST_MELD for mention in mentions_in(sentence.terms[place.start : place.stop])
    ]
    return sum(counts) < SMALLEST_MELD


def _find_target(sentence: Sentence, added: range) -> tuple[list[Term], bool]:
    """Returns the terms that describe the meld on the table, and whether the cards are to finish it."""
    earlier, later = list(sentence.terms[: added.start]), list(sentence.terms[added.stop :])
    finishes = sentence.has(Cue.FINISH) or Mention(ANY_CARD, 1, place=BOOK_SIZE) in sentence.terms
    for index, term in enumerate(later):
        following = later[index + 1 : index + 3]
        if (
            term in (Cue.LAY, Cue.AS, Cue.IS, Cue.HOLD)
            and following[:1]
            and following[0] in (Cue.BOOK, *KINDS)
        ):
            # What follows describes the result, or may: “to make a book”, “and still be clean”.
            if Cue.CLEAN in following or term in (Cue.IS, Cue.HOLD) or mentions_in(later[index:]):
                raise Unreadable
            finishes = finishes or Cue.BOOK in following
            later = later[:index]
            break
    target = [*earlier, Cue.BUT, *later]
    counted = []
    for place in split_terms(target, WITHIN_MELD):
        if any(
            mention.count and not mention.place for mention in mentions_in(target[place.start : place.stop])
        ):
            counted.append(place)
    if len(counted) > 1 or (counted and target[counted[0].stop :][:1] == [Cue.IN_HAND]):
        raise Unreadable
    return [
        term for term in target if not (isinstance(term, Mention) and term.card == ANY_CARD and term.place)
    ], finishes


def _added_cards(sentence: Sentence, mentions: Sequence[Mention], target: Sequence[Term]) -> list[str]:
    ranks = {mention.card for mention in mentions_in(target) if mention.is_card}
    cards = []
    for mention in mentions:
        card = mention.card
        is_more = mention.count == 1 or not sentence.words.isdisjoint(
            ("more", "pair")
        )  # “add 2” may be a deuce
        if len(ranks) == 1 and (card == NATURAL or (card == NUMBER and is_more)):
            card = min(ranks)
        if card in (NUMBER, ANY_CARD) or mention.count == 0:
            raise Unreadable
        cards += [card] * (mention.count or 1)
    return cards


def _possible_melds(
    context: RulingContext,
    target: Sequence[Term],
    mentions: Sequence[Mention],
    added: list[str],
    finishes: bool,
) -> list[list[str]]:
    """Returns each legal meld that may be on the table. Raises Unreadable if there is none."""
    rules = context.rules
    place = mentions[0].place
    names_meld = any(mention.count is None for mention in mentions_in(target)) or set(NOUNS).intersection(
        target
    )
    if not (place or names_meld):
        raise Unreadable
    is_book = Cue.BOOK in target or (Cue.PILE in target and not set(KINDS).isdisjoint(target))
    sizes: Sequence[int] = range(SMALLEST_MELD, BOOK_SIZE + 1)  # “our kings” may be a book, or not yet
    if finishes:
        sizes = [BOOK_SIZE - len(added)]
    elif Cue.UNFINISHED not in target and (is_book or Cue.FINISHED in target):
        sizes = [BOOK_SIZE]
    elif Cue.UNFINISHED in target or Cue.MELD in target:
        sizes = range(SMALLEST_MELD, BOOK_SIZE)

    naturals = [card for card in added if card not in THREES and rank_of(for_checker(rules, [card]))]
    melds = []
    for meld in fitting_melds(target, sizes, naturals[0] if naturals else NATURAL):
        cards = for_checker(rules, meld)
        alike = count_wilds(cards) if mentions[0].is_wild else len(cards) - count_wilds(cards)
        if not check_meld(rules, cards, opened=True) and (not place or place - 1 in (alike, len(cards))):
            melds.append(meld)
    if not melds:
        raise Unreadable
    return melds


def _explain(context: RulingContext, named_meld: list[str], named: list[str], finishes: bool) -> Reason:
    meld, added = for_checker(context.rules, named_meld), for_checker(context.rules, named)
    cards = [*meld, *added]
    if len(meld) < 2:
        raise Unreadable
    if fault := check_addition(context.rules, meld, added):
        return explain_fault(context, cards, fault)
    if finishes and len(cards) < BOOK_SIZE:
        return Reason(
            NO, "book", f"You may add it, but that makes {len(cards)} cards, and a book takes {BOOK_SIZE}."
        )
    if len(meld) >= BOOK_SIZE:
        return by_ruling(context, YES, "wild_to_book" if count_wilds(added) else "add_to_book")
    return explain_legal(context, cards)


def _agree(context: RulingContext, reasons: list[Reason], melds: list[list[str]], added: list[str]) -> Reason:
    """Gives one reason for all the melds that may be on the table."""
    verdicts = {reason.verdict for reason in reasons}
    if len({reason.text for reason in reasons}) == 1:
        return reasons[0]
    adds_wild = count_wilds(for_checker(context.rules, added))
    if verdicts == {NO}:
        return by_ruling(context, NO, reasons[0].ruling)
    if verdicts == {YES}:
        if adds_wild and rank_of(for_checker(context.rules, melds[0])):
            return Reason(
                YES, "wild_to_clean", "That keeps within the limit on wilds, and the meld is then dirty."
            )
        return Reason(YES, "meld", "A meld takes more cards of its own kind.")
    if adds_wild:
        limit = by_ruling(context, "", "wild_limit").text
        return Reason("", "wild_to_clean", f"It depends on the cards and wilds already in that meld. {limit}")
    return Reason(
        "",
        "add_to_book",
        f"It depends on how many cards are there. {by_ruling(context, '', 'add_to_book').text}",
    )
