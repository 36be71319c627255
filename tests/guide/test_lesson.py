"""The lesson's cards pass the checker, and its words are the rulings', under any rules."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.guide.context import RulingContext
from scorekeeper.guide.lesson.cards import FACE_DOWN
from scorekeeper.guide.lesson.counted_round import count_a_round
from scorekeeper.guide.lesson.steps import make_lesson
from scorekeeper.guide.rulings import RULINGS
from scorekeeper.rules.checks import entry_errors
from scorekeeper.rules.house_rules.document import parse_rules
from scorekeeper.rules.melds import check_opening
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.ruleset import BOOK_SIZE, NATURALS, WILDS, Line
from scorekeeper.rules.scoring import score
from tests.helpers.any_rules import any_rules


@st.composite
def rules_with_books(draw):
    """Any rules, often with the usual books, books of their own ranks, and a minimum within reach."""
    rules = draw(any_rules())
    lines = dict(rules.lines)
    needed = st.integers(0, 2)
    for key in draw(st.sets(st.sampled_from(["clean_books", "dirty_books", "wild_books"]))):
        lines[key] = Line(label=key, kind="book", points=500, to_go_out=draw(needed))
    for rank in draw(st.sets(st.sampled_from(NATURALS)) | st.just(NATURALS)):
        if not rules.book_of(rank):
            own = {"rank": rank, "takes_wilds": draw(st.booleans()), "to_go_out": draw(st.integers(0, 1))}
            lines[f"of{rank}"] = Line(label=f"Books of {rank}s", kind="book", points=900, **own)
    changes = {"lines": lines}
    if draw(st.booleans()):
        changes |= {"minimum_meld": (draw(st.integers(0, 500)),), "minimum_meld_by_score": None}
        changes["card_values"] = PRESETS["classic"].rules.card_values
    return rules.model_copy(update=changes)


ALL_RULES = st.sampled_from([preset.rules for preset in PRESETS.values()]) | any_rules() | rules_with_books()


def is_legal(rules, cards):
    """Whether these cards are a meld for someone who has opened."""
    if rules.wild_melds == "after_opening":
        rules = rules.model_copy(update={"wild_melds": "always"})
    return all(index is None for index, _ in check_opening(rules, 1, 0, [cards]).problems)


def line_of(rules, book):
    assert len(book) == BOOK_SIZE and is_legal(rules, book)
    naturals = [card for card in book if card not in WILDS]
    if not naturals:
        return "wild_books"
    return rules.book_of(naturals[0]) or ("clean_books" if len(naturals) == BOOK_SIZE else "dirty_books")


def number(caption):
    return int(caption.replace(",", ""))


def check_opening_shown(rules, figures):
    if not figures:
        six_of_each = [(rank,) * 6 for rank in NATURALS]
        assert not check_opening(rules, 1, 0, six_of_each).ok
        return
    *melds, total = figures
    verdict = check_opening(rules, 1, 0, [meld.cards for meld in melds])
    assert melds and verdict.ok
    assert verdict.points == number(total.caption) == sum(number(meld.caption) for meld in melds)


def check_going_out_shown(rules, figures):
    for figure, (key, count) in zip(figures, rules.books_to_go_out(1).items(), strict=True):
        assert len(figure.cards) == count and figure.caption.startswith(f"{count} ")
        for top in set(figure.cards) - {FACE_DOWN, "joker"}:
            assert rules.book_of(top) == (key if rules.lines[key].rank else None)


@settings(max_examples=200)
@given(ALL_RULES)
def test_every_picture_is_true_to_the_rules(rules):
    context = RulingContext(rules)
    steps = make_lesson(context, on_paper=False).steps
    deal, turn, melds, opening, books, pile, _, going_out = (step.figures for step in steps)
    banned = rules.discard_ban and rules.discard_ban.rank

    assert len(deal[0].cards) == context.packets["hand"]
    assert [number(figure.caption.split()[1]) for figure in deal] == list(context.packets.values())

    drawn, melded, discarded = (figure.cards for figure in turn)
    assert len(drawn) == rules.cards_drawn(1) and is_legal(rules, melded) and banned not in discarded

    assert {figure.look for figure in melds} == {"fan", "crossed"}
    for figure in melds:
        assert is_legal(rules, figure.cards) == figure.caption.startswith("Yes") == (figure.look == "fan")

    check_opening_shown(rules, opening)
    for figure in books:
        assert figure.caption.startswith(
            rules.lines[line_of(rules, figure.cards)].label.removesuffix(" books")
        )

    top, pair, taken = (figure.cards for figure in pile)
    assert top[0] in NATURALS and banned not in top
    assert pair == top * 2 and taken == top + pair and is_legal(rules, taken)

    check_going_out_shown(rules, going_out)


@settings(max_examples=200)
@given(ALL_RULES)
def test_the_counted_round_is_what_its_cards_score(rules):
    counted = count_a_round(RulingContext(rules))
    entry = counted.entry
    assert list(entry_errors(rules, 0, entry)) == []
    assert counted.total == score(rules, 1, entry)
    if counted.went_out:
        assert all(entry[key] >= count for key, count in rules.books_to_go_out(1).items())
    else:
        assert "went_out" not in entry
    for line in counted.lines:
        groups = [figure.cards for figure in line.figures]
        if line.key in ("melded_points", "held_points"):
            assert abs(line.points) == sum(rules.card_values[card] for cards in groups for card in cards)
        if line.key == "melded_points":
            assert all(is_legal(rules, cards) for cards in groups)
        elif line.key not in ("held_points", "went_out", "red_threes_played"):
            assert [line_of(rules, cards) for cards in groups] == [line.key] * entry[line.key]


def test_the_classic_round_by_pencil():
    counted = count_a_round(RulingContext(PRESETS["classic"].rules))
    assert [(line.label, line.points) for line in counted.lines] == [
        ("Went out", 100),
        ("Clean books", 1000),
        ("Dirty books", 600),
        ("Wild books", 1500),
        ("Red threes played", 200),
        ("Points melded", 70 + 70 + 65 + 65 + 200 + 40),
        ("Points left in hand", -45),
    ]


@settings(max_examples=40)
@given(ALL_RULES, st.booleans())
def test_every_sentence_is_a_rulings_and_every_note_is_shown_once(rules, on_paper):
    context = RulingContext(rules)
    decisions = [ruling.decide(context) for ruling in RULINGS.values()]
    said = {words for decision in decisions for words in (decision.text, decision.brief)}
    lesson = make_lesson(context, on_paper)
    notes = list(lesson.notes)
    for step in (*lesson.steps, lesson.counting):
        assert step.sentences and set(step.sentences) <= said
        notes += [note for note in step.notes if note.startswith("Table note: ")]
    written = {f"Table note: {line.strip()}" for line in rules.notes.splitlines() if line.strip()}
    assert sorted(notes) == sorted(written)


@pytest.mark.parametrize(
    ("note", "titles"),
    [
        ("We draw three cards", ["Take your turn"]),
        ("You may look through the discard pile", ["Take the discard pile"]),
        (
            "We draw three cards. Ask your partner before going out.",
            ["Take your turn", "Go out to end the round"],
        ),
    ],
)
def test_a_note_is_with_each_step_that_it_concerns(note, titles):
    lesson = make_lesson(RulingContext(parse_rules({"based_on": "classic", "notes": note})), on_paper=True)
    first, *later = [step for step in lesson.steps if step.notes]
    assert [step.title for step in (first, *later)] == titles
    assert first.notes == [f"Table note: {note}"]
    assert all(first.title in step.notes[0] for step in later)
