"""Takes out of a question the numbers that are not cards: a round, a minimum, a score."""

from scorekeeper.guide.judge.reading.cards import NUMBERS, Unreadable, ordinal_value

# Stands where a number was, so that no list of cards runs across the place.
_GAP = [",", ","]
_RELATIVE_ROUNDS = {"next": "next", "last": "last", "final": "last"}
_NOT_DURING = {"after", "before", "since", "finished", "done"}
_NEEDING = {"need", "needs", "reach", "hit", "meet"}
_BEFORE_A_MINIMUM = {*_NEEDING, "minimum", "min", "for", "make"}
_AFTER_A_MINIMUM = {"round", "minimum"}

FIGURE_WORDS = {*_RELATIVE_ROUNDS, *_NEEDING, "round"}


def take_round(words: list[str]) -> tuple[int | str | None, list[str]]:
    """Returns the round that is named (a number, "next" or "last"), and the other words."""
    for index in range(len(words) - 1):
        first, second = words[index : index + 2]
        before = words[index - 1] if index else ","
        named: int | str | None = None
        if first == "round" and before != "this":
            named = NUMBERS.get(second)
        elif second == "round" or (second == "hand" and before != "my"):
            named = ordinal_value(first) or _RELATIVE_ROUNDS.get(first)
        if named:
            if _NOT_DURING.intersection(words[max(index - 2, 0) : index]):
                raise Unreadable
            return named, [*words[:index], *_GAP, *words[index + 2 :]]
    return None, words


def take_points(words: list[str]) -> tuple[int | None, int | None, list[str]]:
    """Returns the minimum that is named, any other number of points, and the other words."""
    minimums = []
    others = []
    kept = []
    for index, word in enumerate(words):
        if word in NUMBERS or not word.isdecimal():
            kept.append(word)
            continue
        earlier, later = words[max(index - 2, 0) : index], words[index + 1 : index + 3]
        if _BEFORE_A_MINIMUM.intersection(earlier) or _AFTER_A_MINIMUM.intersection(later):
            minimums.append(int(word))
        else:
            others.append(int(word))
        kept += _GAP
    if len(minimums) > 1 or len(others) > 1:
        raise Unreadable
    if minimums:
        kept = [word for word in kept if word not in _NEEDING and word != "round"]
    return min(minimums, default=None), min(others, default=None), kept
