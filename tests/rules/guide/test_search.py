import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.rules.document import read_rules
from scorekeeper.rules.guide.clues import CLUES
from scorekeeper.rules.guide.search import look_up
from scorekeeper.rules.guide.table import Table
from scorekeeper.rules.guide.topics import TOPICS
from scorekeeper.rules.guide.vocabulary import CONCEPTS, DETAILS, TELLING, VAGUE
from tests.rules.guide.accuracy import misses, questions
from tests.samples import CASES, cases

CLUB = {
    "based_on": "classic",
    "notes": "No picking up the pile on your first turn.\nHosts bring the doughnuts.",
    "lines": {
        "clean_books": {"label": "Snowballs"},
        "sevens": {"label": "Books of sevens", "kind": "book", "points": 5000, "to_go_out": 1},
        "slow": {"label": "Dawdling", "kind": "penalty", "points": -50},
    },
}


def first(question, rules="classic", round_number=1):
    answer = look_up(Table(read_rules(rules), round=round_number), question)[0]
    return answer.id, answer.lines[0]


def test_the_sample_questions_find_their_topics():
    assert list(misses((case["q"], case["topics"]) for case in cases("questions"))) == []


@pytest.mark.parametrize("path", sorted((CASES / "lookup").glob("*.txt")), ids=lambda path: path.stem)
def test_a_change_of_vocabulary_keeps_the_known_questions(path):
    labelled = list(questions(path))
    missed = list(misses(labelled))
    assert len(missed) <= 0.05 * len(labelled), missed


def test_clues_and_concepts_name_each_other():
    clues = " ".join(text for by_weight in CLUES.values() for text in by_weight.values())
    used = {term for term in clues.translate(str.maketrans("|,-", "   ")).split() if term.isupper()}
    assert list(CLUES) == list(TOPICS)
    assert used == {*CONCEPTS, "NTH_ROUND"}
    assert {term for term in DETAILS | TELLING | VAGUE if term.isupper()} <= used


@pytest.mark.parametrize(
    ("question", "line"),
    [
        ("minimum", "Round 1: you need 50 to open."),
        ("open in round 3", "Round 3: you need 120 to open."),
        ("4th round meld", "Round 4: you need 150 to open."),
        ("points to go down on the third hand", "Round 3: you need 120 to open."),
        ("minimum next round", "Round 2: you need 90 to open."),
        ("opening for the last round", "Round 4: you need 150 to open."),
        ("minimum in round 9", "These rules stop after 4 rounds."),
    ],
)
def test_a_named_round_gets_its_own_figure_first(question, line):
    assert first(question) == ("minimum_meld", line)


@pytest.mark.parametrize(
    ("question", "start"),
    [
        ("do i have to ask my partner", "Ask your partner first"),
        ("how many books to go out", "Books you need to go out"),
        ("what if its a tie", "In a tie"),
        ("joker on top of the discard pile", "A wild on top needs two more like it"),
        ("can I take the pile before I've gone down", "Of the cards you take, only the top one"),
        ("do runs count", "Runs do not count"),
        ("can i add a wild to a closed book", "You cannot add a wild"),
        ("how many wilds in a book", "Twos and jokers are wild. Wilds allowed"),
        ("how much is a clean book", "A book is seven cards"),
    ],
)
def test_the_line_that_answers_comes_first(question, start):
    assert first(question)[1].startswith(start)


@pytest.mark.parametrize(
    ("question", "topic", "words"),
    [
        ("what is a snowball worth", "books", "Snowballs (no wilds): 500"),
        ("book of 7s", "books", "Books of sevens: 5,000"),
        ("dawdlng", "penalties", "Dawdling: −50"),
        ("who brings doughnuts", "variants", "Hosts bring the doughnuts."),
        ("picking up the pile on my first turn", "discard_pile", "No picking up the pile"),
        ("what is a 7 worth", "card_values", "4 to 7: 5"),
        ("how many books of sevens to go out", "going_out", "1 × Books of sevens"),
    ],
)
def test_a_table_is_answered_in_its_own_words(question, topic, words):
    found, line = first(question, CLUB)
    assert found == topic
    assert words in line


@given(
    st.text(st.characters(exclude_categories=("Cc", "Cs", "Cn")), max_size=60)
    | st.from_regex(r"round [0-9٣²]{1,9}(th)? open", fullmatch=True)
)
def test_any_text_gets_a_few_distinct_topics(question):
    found = [topic.id for topic in look_up(Table(read_rules(CLUB), round=1), question)]
    assert len(set(found)) == len(found) <= 3
