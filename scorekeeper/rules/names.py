"""Text that people type: names and notes."""

import re
import unicodedata

from scorekeeper.rules.problems import Invalid, Problem

MAX_NAME = 100

# Control characters and lone surrogates, which databases, XML or UTF-8 refuse.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def read_text(text: str, field: str, limit: int) -> str:
    """The text without its outer spaces. Raises Invalid."""
    text = text.strip()
    if _UNPRINTABLE.search(text):
        raise Invalid(Problem(field, "This has a character that cannot be printed. Type it again."))
    if len(text) > limit:
        raise Invalid(Problem(field, f"Use {limit:,} characters at most. This has {len(text):,}."))
    return text


def read_name(text: str, field: str = "name") -> str:
    """The name on one line, with single spaces. Raises Invalid."""
    name = read_text(" ".join(text.split()), field, MAX_NAME)
    if not name:
        raise Invalid(Problem(field, "Enter a name."))
    return name


def name_key(name: str) -> str:
    """Equal for two spellings of one name: capitals, spacing and the kind of apostrophe aside."""
    return " ".join(unicodedata.normalize("NFKC", name).replace("’", "'").casefold().split())
