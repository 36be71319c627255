"""Ways to ask for each ruling: a file for each topic, and in it a line for each question under `[ruling]`."""

from functools import cache
from pathlib import Path

# The headings that are not rulings.
OFF_TOPIC = "off_topic"
UNDECIDED = "undecided"
NO_RULING = (OFF_TOPIC, UNDECIDED)


def read_questions(path: Path) -> list[tuple[str, str]]:
    """Each question with the heading that it stands under."""
    questions = []
    heading = ""
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            heading = line.strip("[]")
        elif line and not line.startswith("#"):
            questions.append((line, heading))
    return questions


@cache
def examples() -> list[tuple[str, str]]:
    found = []
    for path in sorted(Path(__file__).parent.glob("*.txt")):
        found += read_questions(path)
    return found
