"""Lists the questions that the lookup misses, then its accuracy: python -m tests.guide.accuracy"""

from collections import Counter

from scorekeeper.guide.rulings import RULINGS
from scorekeeper.guide.search.examples import OFF_TOPIC, read_questions
from scorekeeper.guide.search.ranking import rank
from scorekeeper.guide.search.words import read
from tests.helpers.samples import CASES

PLAIN = read_questions(CASES / "questions" / "plain.txt")
CHATTY = read_questions(CASES / "questions" / "chatty.txt")


def measure(questions):
    """Counts by name, and a line for each question whose first answer is wrong."""
    counts, misses = Counter(), []
    for question, right in questions:
        found = rank(read(question))[:3]
        if right == OFF_TOPIC:
            counts["off topic"] += 1
            counts["off topic, unanswered"] += not found
        else:
            counts["on topic"] += 1
            counts["ruling first"] += found[:1] == [right]
            counts["ruling among three"] += right in found
            counts["topic first"] += bool(found) and RULINGS[found[0]].topic is RULINGS[right].topic
        if (found or [OFF_TOPIC])[0] != right:
            misses.append(f"{question} -> {' '.join(found) or 'nothing'}, not {right}")
    return counts, misses


if __name__ == "__main__":
    for style, questions in (("Plain", PLAIN), ("Chatty", CHATTY)):
        counts, misses = measure(questions)
        print(*misses, f"{style}: {dict(counts)}\n", sep="\n")
