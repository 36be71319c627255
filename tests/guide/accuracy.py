"""Lists the questions that the lookup misses, then its accuracy: python -m tests.guide.accuracy"""

import random
from collections import Counter

from scorekeeper.guide.context import RulingContext
from scorekeeper.guide.lookup import look_up
from scorekeeper.guide.search.examples import OFF_TOPIC, read_questions
from scorekeeper.rules.presets import PRESETS
from tests.helpers.samples import CASES


def misspell(question):
    """Drops, doubles or swaps a letter in each of the two longest words."""
    chance = random.Random(question)
    words = question.split()
    for word in sorted(words, key=len)[-2:]:
        if len(word) > 3:
            at = chance.randrange(1, len(word) - 1)
            slip = chance.choice([word[at + 1], word[at] + word[at : at + 2], word[at + 1] + word[at]])
            words[words.index(word)] = word[:at] + slip + word[at + 2 :]
    return " ".join(words)


CLASSIC = RulingContext(PRESETS["classic"].rules, round=1)
PLAIN = read_questions(CASES / "questions" / "plain.txt")
CHATTY = read_questions(CASES / "questions" / "chatty.txt")
CONCRETE = read_questions(CASES / "questions" / "concrete.txt")
MISSPELLED = [(misspell(question), right) for question, right in PLAIN if right != OFF_TOPIC]


def measure(questions):
    """Counts by name, and a line for each question whose first answer is wrong."""
    counts, misses = Counter(), []
    for question, right in questions:
        result = look_up(CLASSIC, question)
        found = [answer.ruling for answer in result.answers]
        if right == OFF_TOPIC:
            counts["off topic"] += 1
            counts["off topic, unanswered"] += not found
            counts["off topic, sure"] += result.is_sure
        else:
            counts["on topic"] += 1
            counts["ruling first"] += found[:1] == [right]
            counts["ruling among three"] += right in found
            counts["right and sure"] += result.is_sure and found[0] == right
            counts["wrong and sure"] += result.is_sure and found[0] != right
        if (found or [OFF_TOPIC])[0] != right:
            misses.append(f"{question} -> {' '.join(found) or 'nothing'}, not {right}")
    return counts, misses


if __name__ == "__main__":
    styles = {"Plain": PLAIN, "Misspelled": MISSPELLED, "Concrete": CONCRETE, "Chatty": CHATTY}
    for style, questions in styles.items():
        counts, misses = measure(questions)
        print(*misses, f"{style}: {dict(counts)}\n", sep="\n")
