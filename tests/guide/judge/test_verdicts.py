import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.guide.context import RulingContext
from scorekeeper.guide.judge.question import judge_question
from scorekeeper.guide.judge.reading.cards import CARD_WORDS
from scorekeeper.guide.judge.reading.vocabulary import CUES
from scorekeeper.guide.lookup import look_up
from scorekeeper.guide.rulings import RULINGS
from scorekeeper.rules.presets import PRESETS
from tests.guide.judge.accuracy import measure, table
from tests.helpers.any_rules import any_rules


def said(context, question):
    decision = look_up(context, question).answers[0].decision
    return f"{decision.verdict}. {decision.text}" if decision.verdict else decision.text


@pytest.mark.parametrize(
    ("name", "share"), [("samples", 1), ("unseen", 0.85), ("varied", 0.75), ("traps", 0)]
)
def test_most_questions_get_the_right_verdict_and_none_a_wrong_one(name, share):
    results = measure(name)
    assert results["wrong"] == []
    assert len(results["right"]) >= share * (len(results["right"]) + len(results["none"])), results["none"]


@pytest.mark.parametrize(
    ("rules", "question", "answer"),
    [
        ("classic", "Can I lay Q Q Q Q", "Yes. That makes a clean meld of 4 cards."),
        ("classic", "can I meld A, A, A please", "Yes. That makes a clean meld of 3 cards."),
        ("classic", "can I meld a, a, a please", "Yes. That makes a clean meld of 3 cards."),
        ("classic", "Can I open with 4 4 2", "No. That is 30 points, and round 1 needs 50."),
        ("classic", "can I open with A A A in round 2", "No. That is 60 points, and round 2 needs 90."),
        ("knee", "can I open with two sevens and a joker", "No. Sevens take no wilds."),
        ("classic", "can I open with two kings, two queens and two 2s", "Yes. That is 80 points"),
        ("classic", "can I open with K K joker joker", "No. Too many wilds"),
        ("classic", "can I open with A A A and a red three", "Yes. That is 60 points"),
        ("classic", "can I add a king to our book of kings", "No. A meld stops at 7 cards."),
        ("red-black", "can I add a king to our book of kings", "Yes. You may add natural cards"),
        (
            "red-black",
            "can I add two jokers to our six kings",
            "No. A wild cannot be added to a finished book.",
        ),
        ("classic", "can I put a king on their kings", "No. You may play only on your own team’s melds"),
        ("classic", "2 clean and 2 dirty, can we go out", "No. You still need 1 wild book."),
        ("remastered-teams", "I hold a black 3, can I throw a king", "No. Black threes must be discarded"),
        (
            "remastered-teams",
            "we have 9s down, 9 on top, I hold 9 9, can I take it",
            "No. You cannot take the",
        ),
        ("classic", "seven jacks, all natural", "That is worth 570: 500 for the book, and 70 for its cards."),
        ("knee", "what is a book of sevens worth", "That is worth 5,035"),
        ("classic", "how much is K K and a wild", "Those cards are worth 40 to 70."),
        (
            "knee",
            "caught with a joker and a black three, how much",
            "Left in a hand, those count 150 against",
        ),
        ("classic", "J J J 2 2", "That is not a meld. Too many wilds"),
    ],
)
def test_the_verdict_comes_with_its_reason(rules, question, answer):
    assert said(table(rules), question).startswith(answer)


@pytest.mark.parametrize(
    ("rules", "question", "unsaid"),
    [
        ("classic", "can I put a wild on my kings", "the cards and wilds that are there"),
        ("classic", "can I open with K K and a wild", "which wilds"),
        ("classic", "can I take the pile with a king on top", "whether you hold two kings"),
        ("classic", "king on top and I have two kings, can I take it", "whether your team has opened"),
        ("classic", "are three kings enough to meld", "whether your team has opened"),
        ("classic", "I have K K joker joker, can I open", "how you lay them"),
        ("classic", "can I discard a 3", "its color"),
        ("remastered-teams", "can I meld three jokers", "whether your team has opened"),
        ("remastered-teams", "we're open, 9 on top, I hold 9 9, can I take it", "already melded nines"),
        ("remastered-teams", "can I discard my last card, a 4", "whether that takes you out"),
        ("remastered-singles", "I have books of kings and 9s, can I go out", "what kinds of book"),
        ("pennies", "can I throw a 7", "whether every team has a book of sevens"),
    ],
)
def test_an_answer_that_depends_on_something_says_on_what(rules, question, unsaid):
    answer = said(table(rules), question)
    assert answer.startswith("It depends on")
    assert unsaid in answer


def test_the_ruling_under_a_verdict_is_for_the_same_round():
    decision = look_up(table("classic"), "this round 3 aces enough to open").answers[0].decision
    assert decision.text == "That is 60 points, and round 1 needs 50."
    assert decision.more == ("Round 1: you need 50 to open.",)


def test_an_opening_is_weighed_against_every_minimum_that_may_apply():
    question = "can I open with three aces"
    assert said(RulingContext(PRESETS["classic"].rules), question).startswith("It depends on the round.")
    assert said(RulingContext(PRESETS["classic"].rules), "can I open with 4 4 4").startswith("No.")
    assert said(table("pennies", 2, (400, 450)), question) == "Yes. That is 60 points, and you need 50."
    assert said(table("pennies", 2, (600, 1200)), question).startswith("No.")
    assert said(table("pennies", 2, (400, 600)), question).startswith(
        "It depends on the team’s running total."
    )
    assert said(table("pennies", 2, (400, 600)), f"we need 90, {question}").startswith("No.")
    assert said(table("pennies", 2, (400, 600)), f"we have 400 points, {question}").startswith("Yes.")


@pytest.mark.parametrize(
    ("words", "cards"),
    [
        ("a pair of nines and a deuce", "9 9 2"),
        ("K K 2", "K K 2"),
        ("KK2", "K K 2"),
        ("king, king, two", "K K 2"),
        ("three 9s", "9 9 9"),
        ("3 9's", "9 9 9"),
        ("2 kings and a 2", "K K 2"),
        ("a a joker", "A A joker"),
        ("four four two", "4 4 2"),
        ("10-10-10", "10 10 10"),
        ("K♥ K♠ and the 2 of clubs", "K K 2"),
        ("three quens and a jocker", "Q Q Q joker"),
    ],
)
def test_the_cards_are_read_as_people_type_and_dictate_them(words, cards):
    (fan,) = judge_question(table("classic"), f"can I meld {words}").fans
    assert " ".join(fan.cards) == cards


@pytest.mark.parametrize(
    "question",
    [
        "can I add a wild to a finished book",
        "can I meld 3 K",
        "is a K K 2 a meld",
        "can I meld A, A, A today",
        "do I have to open with three aces",
        "is it illegal to meld K K 2",
        "so I'm not allowed to discard a 7, correct?",
        "Bob says I can't open with three aces, is he right",
        "can I hold a jack that fits our meld",
        "can our sevens count as the clean book",
        "can I go out with a 7",
        "can I meld two kings and a",
        f"can I meld {'9' * 900}",
        "can I open with three aces in round 9",
    ],
)
def test_in_doubt_there_is_a_ruling_and_no_verdict(question):
    answers = look_up(table("classic"), question).answers
    assert answers
    assert [answer.decision.verdict for answer in answers] == [""] * len(answers)


@pytest.mark.parametrize(
    ("note", "question"),
    [
        ("No wilds may be discarded", "can I throw a deuce"),
        ("You may add wilds to a finished book", "can I add a joker to our book of kings"),
        ("Your opening meld must be clean", "can I open with K K joker"),
        ("Black threes may be melded when going out", "can I meld three black 3s"),
        ("Kids open with 30", "can I open with three kings"),
        ("Two discards are allowed on your first turn", "can I discard two kings"),
        ("Aces are lucky for Grandma alone", "can I lay three aces"),
    ],
)
def test_a_table_note_on_the_point_comes_first_and_nothing_contradicts_it(note, question):
    assert look_up(table("classic"), question).answers[0].decision.verdict
    first, *rulings = look_up(table({"based_on": "classic", "notes": note}), question).answers
    assert (first.ruling, first.decision.text) == (None, f"Table note: {note}")
    for answer in rulings:
        assert not answer.decision.verdict
        assert answer.decision.text.startswith("Unless the table note") == bool(answer.notes)


def test_a_note_on_another_point_leaves_the_verdict():
    context = table({"based_on": "classic", "notes": "We draw three cards"})
    assert said(context, "can I open with 4 4 2").startswith("No.")


def test_a_book_that_only_its_label_describes_is_not_judged():
    runs = {"label": "Runs", "kind": "book", "points": 900, "to_go_out": 1}
    context = table({"based_on": "classic", "lines": {"runs": runs}})
    for question in ("can I meld 4 5 6", "can we go out with 2 clean, 2 dirty and a wild book"):
        assert judge_question(context, question) is None


_PHRASES = sorted(" ".join(words) for words in CUES)
_PIECES = (
    st.sampled_from(sorted(CARD_WORDS)) | st.sampled_from(_PHRASES) | st.sampled_from([",", "90", "round"])
)
_OPENERS = st.sampled_from(
    ["can I meld", "can I open with", "can I add", "can I take", "can we go out with", ""]
)


@given(any_rules(), st.none() | st.just(1), _OPENERS, st.lists(_PIECES, max_size=8))
def test_any_jumble_of_known_words_is_judged_or_left_alone(rules, round_number, opener, pieces):
    judgement = judge_question(RulingContext(rules, round=round_number), " ".join([opener, *pieces]))
    assert judgement is None or set(judgement.rulings) <= set(RULINGS)
