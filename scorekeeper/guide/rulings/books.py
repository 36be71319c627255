"""Rulings on books: what they are, what they score, and how they lie on the table."""

from scorekeeper.guide.context import CLASSIC, REMASTERED, RulingContext
from scorekeeper.guide.phrases import BOOK_MEANINGS, describe_lines, plural_card
from scorekeeper.guide.ruling import Decision, Topic, no, says, yes
from scorekeeper.rules.ruleset import BOOK_SIZE
from scorekeeper.text.phrases import capitalise, join_words

BOOKS = Topic("books", "Books")
LAYOUT = Topic("table_layout", "Laying out the table")


@BOOKS.ruling("What is a book, clean or dirty?")
def book(context: RulingContext) -> Decision:
    kinds = ["With no wilds it is clean (red, natural)", "with some it is dirty (black, mixed)"]
    brief_kinds = ["clean with no wilds", "dirty with some"]
    if context.rules.wild_melds != "never":
        kinds.append("with only wilds it is a wild book")
        brief_kinds.append("wild with only wilds")
    return says(
        f"A book, also called a canasta or a pile, is a meld of seven cards. {'; '.join(kinds)}.",
        brief=f"A book is a meld of 7 cards. It is {join_words(brief_kinds)}.",
    )


@BOOKS.ruling("What is a book worth?")
def book_value(context: RulingContext) -> Decision:
    keys = context.lines_of("book")
    if not keys:
        return says("These rules give no bonus for a book. Only its cards score.")
    if "joker" in context.cards_asked and "wild_books" not in context.lines:
        return says(f"{describe_lines(context, keys)}. There is no bonus for a book of only wilds.")
    return says(f"{describe_lines(context, keys)}. Every book scores, even those not needed to go out.")


@BOOKS.ruling("Can I add cards to a finished book?")
def add_to_book(context: RulingContext) -> Decision:
    most = context.rules.max_meld_size
    if most == BOOK_SIZE:
        return no(
            "A book stops at seven cards, and nothing may be added to it. More cards of that rank must "
            "start a new meld.",
            brief="Nothing may be added to a book.",
        )
    limit = f", up to {most} cards in all" if most else ""
    return yes(
        f"You may add natural cards of its rank to a finished book{limit}. They score their card values, "
        "with no further bonus.",
        brief=f"You may add natural cards to a book{limit}.",
    )


@BOOKS.ruling("Do the cards in a book score as well as its bonus?")
def book_cards(context: RulingContext) -> Decision:
    return yes("The cards in a book score their own values, on top of the book’s bonus.")


@BOOKS.ruling("Are there special books, such as sevens?")
def own_books(context: RulingContext) -> Decision:
    own = [key for key, line in context.lines.items() if line.kind == "book" and key not in BOOK_MEANINGS]
    if context.line_asked in own:
        own = [context.line_asked]
    if not own:
        return no(
            "These rules have no special books: sevens, fives and every other rank make an ordinary clean "
            "or dirty book. One can be added as a house rule."
        )
    terms = []
    needed = []
    for key in own:
        line = context.lines[key]
        if line.rank:
            wilds = "may hold wilds" if line.takes_wilds else "take no wilds"
            terms.append(f"{plural_card(line.rank)} {wilds}")
        if any(line.to_go_out):
            needed.append(f"“{line.label}”")
    terms.append(f"going out needs {join_words(needed)}" if needed else "none is needed to go out")
    return says(f"{describe_lines(context, own)}. {capitalise(join_words(terms))}.")


@LAYOUT.ruling("Where do melds and books go, and how is a book marked?")
def layout(context: RulingContext) -> Decision:
    threes = " and red threes" if "red_threes_played" in context.lines else ""
    if context.follows(REMASTERED):
        keeper = "the partner who opened" if context.partners else "you"
        return says(
            f"Fan the melds from low to high in front of {keeper}, with the stacked books{threes} above "
            "them. Turn a wild sideways under a dirty book."
        )
    marks = ["a red card on top if clean", "a black card if dirty"]
    if "wild_books" in context.lines:
        marks.append("a joker if wild")
    where = "Unfinished melds stay spread face up."
    if context.follows(CLASSIC) and context.partners:
        where = f"Usually one partner keeps the books{threes}, and another the unfinished melds, face up."
    return says(f"Stack each finished book in a pile, with {join_words(marks)}. {where}")
