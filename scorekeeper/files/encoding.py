"""The text of a file that does not say how it was encoded."""

import codecs
import re
from itertools import pairwise

from scorekeeper.files.grid import fault

# UTF-32 comes first because its mark starts with UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_WORD = re.compile(rb"[A-Za-z\xc0-\xff]{3,}")
_PUNCTUATION = "‘’´“”«»–—…°º®™€£\xa0"


def decode(data: bytes) -> str:
    """Raises Invalid where the letters cannot be told, rather than garble a name."""
    if encoding := _unicode_encoding(data):
        text = _attempt(data, encoding)
    else:
        text = _attempt(data, "utf-8")
        if text is None:
            text = _from_code_page(data)
    if text is None:
        raise fault("The letters in this file cannot be read. Save it as “CSV UTF-8” or XLSX and try again.")
    return text


def _attempt(data: bytes, encoding: str) -> str | None:
    try:
        return data.decode(encoding)
    except UnicodeError:
        return None


def _unicode_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the high bytes of Latin, Greek and Cyrillic letters.
    for high, encoding in ((data[1:400:2], "utf-16-le"), (data[0:400:2], "utf-16-be")):
        if sum(byte <= 4 for byte in high) > len(high) * 0.8:
            return encoding
    return None


def _from_code_page(data: bytes) -> str | None:
    # A Western word has plain letters among its accented ones. A Cyrillic word has none.
    words = [word for word in _WORD.findall(data) if not word.isascii()]
    foreign = [word for word in words if min(word) >= 0xC0]
    if len(foreign) * 2 > len(words):
        letters = b"".join(foreign).decode("cp1251").lower()
        # Greek and Hebrew have no plain letters either, but read as Cyrillic they lack vowels.
        spoken = sum(letter in "аеиоуыэюя" for letter in letters) >= len(letters) / 4
        encodings = ["cp1251"] if spoken else []
    else:
        encodings = [] if foreign else ["cp1252", "mac_roman"]
    readings = (_attempt(data, encoding) for encoding in encodings)
    return next((text for text in readings if text and not _garbled(text)), None)


def _garbled(text: str) -> bool:
    """The wrong code page leaves capitals and symbols inside words: JosŽ, Ma³gorzata."""
    for before, char in set(pairwise(text)):
        if char.isascii() or not before.isalpha():
            continue
        if (char.isupper() and before.islower()) or not (char.isalpha() or char in _PUNCTUATION):
            return True
    return re.search(r"[a-z]‘|[a-z][–—“][a-z]|[‡ˆ‰ƒ¯£][a-z]{2}", text) is not None
