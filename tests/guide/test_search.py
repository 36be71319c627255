import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.guide.answers import make_answer
from scorekeeper.guide.context import RulingContext
from scorekeeper.guide.lookup import look_up
from scorekeeper.guide.notes import REPEATS, SAME_POINT, notes_about
from scorekeeper.guide.rulings import RULINGS
from scorekeeper.guide.search.examples import NO_RULING, examples
from scorekeeper.guide.search.ranking import rank
from scorekeeper.guide.search.reading import read
from scorekeeper.guide.search.tokens import split
from scorekeeper.rules.house_rules.document import parse_rules
from tests.guide.accuracy import CHATTY, CONCRETE, MISSPELLED, PLAIN, measure

CLUB = {
    "based_on": "classic",
    "notes": "No picking up the pile on your first turn.\nHosts bring the doughnuts.\nWe draw three cards",
    "lines": {
        "clean_books": {"label": "Snowballs"},
        "sevens": {"label": "Books of sevens", "kind": "book", "points": 5000, "to_go_out": 1},
        "slow": {"label": "Dawdling", "kind": "penalty", "points": -50},
    },
}


def answers(question, rules="classic"):
    return look_up(RulingContext(parse_rules(rules), round=1), question).answers


def first(question, rules="classic"):
    answer = answers(question, rules)[0]
    return answer.ruling, answer.decision.text


def test_every_ruling_has_examples_and_every_example_a_ruling():
    assert {ruling for _, ruling in examples()} == {*RULINGS, *NO_RULING}


def test_no_two_examples_read_the_same():
    seen = {}
    for question, _ in examples():
        assert seen.setdefault(read(question).wording, question) is question


def test_no_test_question_is_an_example():
    taught = {tuple(split(question)) for question, _ in examples()}
    assert [question for question, _ in PLAIN + CHATTY + CONCRETE if tuple(split(question)) in taught] == []


def test_each_ruling_is_found_by_its_own_question():
    for ruling in RULINGS.values():
        assert rank(read(ruling.question)).rulings[0] == ruling.id


@pytest.mark.parametrize(
    ("question", "ruling"),
    [
        ("stock", "stock"),
        ("what happens when the stock runs out", "stock"),
        ("the draw pile ran out", "stock"),
        ("can I play on another side's melds", "opponent_melds"),
        ("can I play on the other team's melds", "opponent_melds"),
        ("how many on a side", "player_count"),
        ("opened short", "open_short"),
        ("wrong melds", "open_short"),
    ],
)
def test_a_rule_sheets_words_find_a_ruling_as_well_as_ours(question, ruling):
    assert first(question)[0] == ruling


def test_a_change_of_examples_or_vocabulary_keeps_the_accuracy():
    counts, misses = measure(PLAIN + CHATTY)
    assert counts["ruling first"] >= 0.9 * counts["on topic"], misses
    assert counts["ruling among three"] >= 0.95 * counts["on topic"], misses
    assert counts["off topic, unanswered"] >= 0.9 * counts["off topic"], misses


@pytest.mark.parametrize("questions", [CONCRETE, MISSPELLED], ids=["concrete", "misspelled"])
def test_most_hasty_questions_find_their_ruling(questions):
    counts, misses = measure(questions)
    assert counts["ruling first"] >= 0.9 * counts["on topic"], misses


def test_right_answers_are_mostly_sure_and_others_seldom():
    counts, misses = measure(PLAIN + CHATTY + CONCRETE)
    wrong = counts["on topic"] - counts["ruling first"]
    assert counts["right and sure"] >= 0.85 * counts["ruling first"]
    assert counts["wrong and sure"] <= 0.25 * wrong, misses
    assert counts["off topic, sure"] <= 0.05 * counts["off topic"], misses


@pytest.mark.parametrize(
    ("question", "answered", "is_sure"),
    [
        ("how many decks do we need", True, True),
        ("dawdling", True, True),
        ("who brings doughnuts", True, True),
        ("can I meld in my pajamas on a zeppelin", True, False),
        ("what time is lunch", False, False),
        ("", False, False),
    ],
)
def test_the_lookup_says_whether_it_is_sure(question, answered, is_sure):
    found = look_up(RulingContext(parse_rules(CLUB)), question)
    assert (bool(found.answers), found.is_sure) == (answered, is_sure)


@pytest.mark.parametrize(
    "questions",
    [
        ("can I lay Q Q Q Q", "can I lay four 9s", "can I lay A A A A", "can I lay kkkk"),
        ("can I meld K K 2", "can I meld 8, 8, joker", "can I meld two jacks, deuce"),
        ("a king on top", "a 9 on top", "an ace on top", "10 on top"),
    ],
)
def test_cards_of_one_kind_read_alike(questions):
    assert len({read(question).wording for question in questions}) == 1


@pytest.mark.parametrize(
    ("form", "ruling"),
    [
        ("can I put a wild on my {}s", "wild_to_clean"),
        ("a {} on top", "take_pile"),
        ("can I lay {0} {0} {0} {0}", "meld"),
        ("can I lay {0} {0} 2", "wild_limit"),
        ("can I throw a {}", "discard_choice"),
    ],
)
def test_the_rank_that_is_named_does_not_steer(form, ruling):
    for card in ("4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "ace"):
        assert first(form.format(card))[0] == ruling, card


@pytest.mark.parametrize(
    "form",
    [
        "In Hand and Foot, {}",
        "{} in canasta?",
        "Canasta: {}",
        "Hand & Foot rules - {}",
        "{} hand n foot",
        "When playing canasta, {}",
        "{} in the card game Hand and Foot Canasta",
        "{} in Hand, Knee and Foot",
        "{} canasta",
    ],
)
def test_the_name_of_the_game_does_not_steer(form):
    for question in ("how many decks", "can I add to a closed book", "is a canasta worth 500", "who starts"):
        assert rank(read(form.format(question))) == rank(read(question))


def test_the_words_of_its_name_still_mean_cards():
    assert first("how many cards in a canasta")[0] == "book"
    assert first("do the cards in my hand and foot count against me")[0] == "cards_left"
    assert first("how do you play hand and foot")[0] == first("how do you play canasta")[0] == "aim"
    assert first("how is hand and foot different from canasta")[0] == "canasta"


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("can we open with only wilds", "A meld of only wilds cannot open."),
        ("can I open with a whole book", "A finished book adds nothing to an opening"),
        ("Can I add a wild to a clean meld", "You may add a wild to a clean meld"),
        ("minimun", "Round 1: you need 60 to open."),
        ("4th round meld", "Round 4: you need 150 to open."),
        ("points to go down on the third hand", "Round 3: you need 120 to open."),
        ("minimum next round", "Round 2: you need 90 to open."),
        ("opening for the last round", "Round 4: you need 150 to open."),
        ("minimum for each round", "by round: 60, 90, 120, 150."),
        ("minimum in round 9", "These rules stop after 4 rounds."),
        ("how many packs for six", "Use 7 decks for 6 players"),
        ("decks for three couples", "Use 7 decks for 6 players"),
        ("can 8 play", "8 can play, as two teams of 4 or 4 pairs."),
        ("there are five of us", "With 5, you would play each alone"),
        ("is an 8 five or ten", "An eight is worth 10."),
        ("what are kings and deuces worth", "A king is worth 10 and a two is worth 20."),
        ("how many points is a 3", "count −100 each. Black threes"),
    ],
)
def test_the_ruling_uses_what_was_asked(question, words):
    assert words in first(question, "remastered-teams")[1]


@pytest.mark.parametrize(
    ("question", "ruling", "words"),
    [
        ("what is a snowball worth", "book_value", "Snowballs (no wilds): 500"),
        ("book of 7s", "own_books", "Books of sevens: 5,000"),
        ("dawdlng", "penalties", "Dawdling: −50"),
        ("what is a 7 worth", "card_value", "A seven is worth 5"),
        ("how many books of sevens to go out", "books_to_go_out", "1 book of sevens"),
        ("who brings doughnuts", None, "Hosts bring the doughnuts."),
        ("picking up the pile on my first turn", None, "No picking up the pile"),
        ("do I draw two", None, "We draw three cards"),
        ("how many cards do I take from the pile", "take_count", "top 7"),
    ],
)
def test_a_table_is_answered_in_its_own_words(question, ruling, words):
    found, text = first(question, CLUB)
    assert found == ruling
    assert words in text


def test_a_note_answers_only_its_own_point():
    rules = {"based_on": "classic", "notes": "Wilds may go on closed books. A misdeal is dealt again."}
    assert first("can a joker join a finished canasta", rules)[0] is None
    assert first("my foot was a card short", rules)[0] is None
    assert first("can I add a card to a finished book", rules)[0] == "add_to_book"
    assert answers("what is a good book to read", rules) == []


def test_a_note_shows_with_each_ruling_that_it_overrules():
    context = RulingContext(parse_rules(CLUB))
    noted = [ruling for ruling in RULINGS if "draw three" in str(make_answer(context, ruling).notes)]
    assert noted == ["turn", "draw_count", "variants"]


@pytest.mark.parametrize(
    ("note", "overruled"),
    [
        ("No wilds may be discarded", "discard_wild discard_choice"),
        ("Sevens can't be thrown", "discard_choice"),
        ("You may add wilds to a finished book", "wild_to_book add_to_book wild_limit"),
        ("We take the whole pile", "take_count meld_buried"),
        ("Black threes may be melded when going out", "meld_threes black_three meld"),
        ("You need three in hand to pick up the pile", "take_pile take_with_wild take_onto_meld"),
        ("A wild freezes the pile", "freeze wild_on_top take_pile discard_wild"),
        ("No wilds on aces", "wild_limit wild_to_clean"),
        ("No discard when going out", "last_card must_discard books_to_go_out"),
        ("Draw 3", "draw_count turn"),
        ("Grandma's rule: no throwing deuces", "discard_wild"),
        ("Draw three, and no wilds may be discarded", "draw_count discard_wild"),
    ],
)
def test_no_ruling_on_its_point_goes_without_the_note(note, overruled):
    rules = parse_rules({"based_on": "classic", "notes": note})
    for ruling in overruled.split():
        assert notes_about(rules, ruling) == [f"Table note: {note}"], ruling
    assert notes_about(rules, "decks") == notes_about(rules, "card_value") == []


def test_notes_are_shared_only_among_real_rulings():
    assert set(REPEATS).union(*REPEATS.values(), *SAME_POINT) <= set(RULINGS)


@given(
    st.text(st.characters(exclude_categories=("Cc", "Cs", "Cn")), max_size=60)
    | st.from_regex(r"round [0-9٣²]{1,9}(th)? open", fullmatch=True)
    | st.from_regex(r'(wild|book|AND|NOT|NEAR|["*^:()\- ]){1,9}', fullmatch=True)
)
def test_any_text_gets_a_few_distinct_rulings(question):
    found = [answer.ruling for answer in answers(question, CLUB)]
    assert len(set(found)) == len(found) <= 3
