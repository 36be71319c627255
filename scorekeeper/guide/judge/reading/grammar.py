"""Rewrites a question's terms so that each thing is said in one way. Each step may raise Unreadable."""

from dataclasses import replace

from scorekeeper.guide.judge.reading.cards import NUMBER, Mention, Unreadable
from scorekeeper.guide.judge.reading.phrase import KINDS, NOUNS, OTHER_PLAYERS, Phrase, Term
from scorekeeper.guide.judge.reading.vocabulary import Cue

_NEGATIONS = (Cue.NOT, Cue.NOBODY)
_STARTS_A_MELD = (*KINDS, *NOUNS, Cue.FINISHED, Cue.UNFINISHED)


def simplify(phrase: Phrase) -> tuple[Phrase, bool | None]:
    """Returns the simpler phrase, and whether the asker has opened, if the question says."""
    for step in (_read_out, _read_in, _drop_buried, _read_not_melded, _read_no, _join_lay_down):
        phrase = step(phrase)
    phrase, opened = _take_opened(phrase)
    return _drop_idle_prepositions(_drop_asker(phrase)), opened


def _read_out(phrase: Phrase) -> Phrase:
    """Tells “we have three kings out, can I add…” from “two clean and two dirty, out?”."""
    is_on_table = phrase.has(Cue.ADD, Cue.LAY, Cue.FINISH, Cue.TAKE, Cue.ON_IT)
    terms: list[Term] = []
    for index, term in enumerate(phrase.terms):
        if term != Cue.OUT:
            terms.append(term)
        elif not is_on_table:
            terms.append(Cue.GO_OUT)
        elif isinstance(phrase.at(index - 1), Mention):
            terms.append(Cue.DOWN)
        else:
            raise Unreadable
    return Phrase(tuple(terms))


def _read_in(phrase: Phrase) -> Phrase:
    """Tells “tuck a deuce in our kings” from “have three wilds in our kings”, and from “in round 2”."""
    terms: list[Term] = []
    for index, term in enumerate(phrase.terms):
        after = phrase.part(index + 1).without(Cue.WE, *OTHER_PLAYERS).at(0)
        if term != Cue.IN:
            terms.append(term)
        elif phrase.has(Cue.ADD, Cue.TAKE):
            terms.append(Cue.ON)
        elif isinstance(after, Mention) or after in _STARTS_A_MELD:
            terms.append(Cue.INSIDE)
    return Phrase(tuple(terms))


def _drop_buried(phrase: Phrase) -> Phrase:
    """Drops a card that lies under the top one. In “a king under a 4”, the 4 is on top."""
    terms: list[Term] = []
    for term in phrase.terms:
        if term not in (Cue.BURIED, Cue.UNDER):
            terms.append(term)
            continue
        while terms[-1:] == [Cue.IS]:
            terms.pop()
        buried = terms.pop() if terms else None
        if not isinstance(buried, Mention) or buried.count != 1 or not phrase.has(Cue.TAKE):
            raise Unreadable
        terms.append(Cue.TOP_CARD if term == Cue.UNDER else Cue.COMMA)
    return Phrase(tuple(terms))


def _read_not_melded(phrase: Phrase) -> Phrase:
    """Reads “we haven't melded kings” and “kings aren't down” as “no kings down”."""
    terms = list(phrase.terms)
    for index in range(len(terms) - 2):
        match terms[index : index + 3]:
            case [Cue.NOT, Cue.DOWN | Cue.LAY, Mention(count=None) as rank]:
                terms[index : index + 3] = [Cue.NO, rank, Cue.DOWN]
            case [Mention(count=None) as rank, Cue.NOT, Cue.DOWN]:
                terms[index : index + 3] = [Cue.NO, rank, Cue.DOWN]
            case [Mention(count=None), Cue.IS, Cue.NOT]:
                raise Unreadable
    return Phrase(tuple(terms))


def _read_no(phrase: Phrase) -> Phrase:
    """Reads “no wilds” and “no clean book” as a count of zero."""
    terms: list[Term] = []
    for term in phrase.terms:
        if terms[-1:] != [Cue.NO]:
            terms.append(term)
        elif isinstance(term, Mention):
            if term.count not in (None, 1):
                raise Unreadable  # “I don't have two kings” does not say how many
            terms[-1] = replace(term, count=0)
        elif term in (*KINDS, *NOUNS):
            terms[-1:] = [Mention(NUMBER, 0), term]
        elif term != Cue.WE:
            terms.append(term)
    return Phrase(tuple(terms))


def _join_lay_down(phrase: Phrase) -> Phrase:
    """Drops the “down” of “lay three kings down”, which leaves the word for what is on the table."""
    terms = []
    is_laying = False
    for term in phrase.terms:
        if not (is_laying and term == Cue.DOWN):
            terms.append(term)
        if isinstance(term, Cue) and term not in (Cue.AND, Cue.WITH, Cue.WE):
            is_laying = term == Cue.LAY
    return Phrase(tuple(terms))


def _take_opened(phrase: Phrase) -> tuple[Phrase, bool | None]:
    """Takes out “we have opened” or “we're not down yet”, and returns which it said."""
    has_other_question = phrase.has(Cue.TAKE, Cue.ADD, Cue.ON, Cue.ON_IT, Cue.DISCARD)
    opened = None
    terms: list[Term] = []
    for index, term in enumerate(phrase.terms):
        earlier = Phrase(tuple(terms)).without(Cue.WE, Cue.HOLD, Cue.IS).terms
        subject = earlier[-1] if earlier else None
        names_opening = term == Cue.OPENED and phrase.at(index + 1) == Cue.WITH and subject != Cue.NOT
        if names_opening and not has_other_question:
            terms.append(Cue.OPEN)  # “she opened with K K 2, is that enough?”
        elif term == Cue.WITH and phrase.at(index - 1) == Cue.OPENED and opened:
            terms.append(Cue.DOWN)  # “we opened with aces, can I take…”
        elif _is_about_having_opened(phrase, index, subject):
            is_about_others = subject in (Cue.THEY, Cue.SOMEONE) and phrase.has(Cue.WE)
            if is_about_others or opened is not None:
                raise Unreadable
            opened = subject not in _NEGATIONS
            while terms and terms[-1] in (*_NEGATIONS, Cue.PARTNER, Cue.WE, Cue.HOLD, Cue.IS):
                terms.pop()
            terms += [Cue.WE, Cue.COMMA] if phrase.has(Cue.WE) else [Cue.COMMA]
        else:
            terms.append(term)
    return Phrase(tuple(terms)), opened


def _is_about_having_opened(phrase: Phrase, index: int, subject: Term | None) -> bool:
    term, before, after = phrase.at(index), phrase.at(index - 1), phrase.at(index + 1)
    if term == Cue.OPENED:
        return True
    if isinstance(after, Mention) or after in (*NOUNS, *KINDS):
        return False  # “we melded kings”
    if term in (Cue.OPEN, Cue.LAY):
        return subject == Cue.NOT and after != Cue.WITH  # “before we open”
    if term != Cue.DOWN:
        return False
    if before == Cue.HOLD:
        return subject in (None, Cue.COMMA, Cue.NOT, *OTHER_PLAYERS) or phrase.at(index - 2) == Cue.WE
    return before in (Cue.WE, Cue.PARTNER, *_NEGATIONS)


def _drop_asker(phrase: Phrase) -> Phrase:
    """Drops the asker, and whoever only threw a card. If nobody says “I”, then “she” is the one asked for."""
    terms = []
    for index, term in enumerate(phrase.terms):
        if not (term in OTHER_PLAYERS and phrase.at(index + 1) in (Cue.THREW, Cue.ON_TOP)):
            terms.append(term)
    phrase = Phrase(tuple(terms))
    if phrase.has(Cue.WE):
        return phrase.without(Cue.WE)
    if phrase.has(Cue.SOMEONE, Cue.PARTNER):
        return phrase.without(Cue.SOMEONE, Cue.PARTNER)
    return phrase.without(Cue.THEY)


def _drop_idle_prepositions(phrase: Phrase) -> Phrase:
    """Keeps “on” and “to” only before a meld: “add it to our kings”, but not “enough to open”."""
    terms: list[Term] = []
    for index, term in enumerate(phrase.terms):
        after = phrase.at(index + 1)
        if term in (Cue.ON, Cue.ON_IT) and (Cue.OPEN in terms[-1:] or Cue.GO_OUT in terms[-2:]):
            terms.append(Cue.WITH)  # “open on three aces”
        elif term != Cue.ON or isinstance(after, Mention) or after in (*_STARTS_A_MELD, *OTHER_PLAYERS):
            terms.append(term)
    return Phrase(tuple(terms))
