"""Small helpers for writing sentences: lists, plurals and capitals."""

from collections.abc import Iterable

from scorekeeper.text.numbers import format_number


def join_words(items: Iterable[str], word: str = "and") -> str:
    """Joins one or more items as “a, b and c”."""
    *first, last = items
    return f"{', '.join(first)} {word} {last}" if first else last


def pluralise(count: int, noun: str) -> str:
    return f"{format_number(count)} {noun}{'' if count == 1 else 's'}"


def capitalise(text: str) -> str:
    return text[:1].upper() + text[1:]
