"""The editor's kinds of field. Each can be filled in on a phone's number pad: no minus, comma or space."""

from collections.abc import Iterator, Sequence
from typing import Any

from wtforms import Field, FieldList, FormField, StringField, ValidationError
from wtforms.form import BaseForm

from scorekeeper.rules.ruleset import MAX_ROUNDS
from scorekeeper.text.numbers import format_number, parse_number


class Number(StringField):
    """Keeps what was typed in `data`. Its `number` is None when it is empty or no number."""

    def __init__(
        self, label: str = "", least: int = 0, most: int = 0, needed: bool = True, **options: Any
    ) -> None:
        super().__init__(label, render_kw={"inputmode": "numeric", "autocomplete": "off"}, **options)
        self.least, self.most, self.needed = least, most, needed
        self.in_use = True

    def process_data(self, value: int | None) -> None:
        self.data = "" if value is None else format_number(value)

    @property
    def filled(self) -> bool:
        return bool(self.in_use and self.data and self.data.strip())

    @property
    def number(self) -> int | None:
        return parse_number((self.data or "").strip()) if self.in_use else None

    @property
    def amount(self) -> int:
        """For a box that has passed its check, where empty means nothing to add."""
        return self.number or 0

    def pre_validate(self, form: BaseForm) -> None:
        if not self.in_use or not (self.filled or self.needed):
            return
        if self.number is None or not self.least <= self.number <= self.most:
            unsigned = " Leave out the minus sign." if self.least >= 0 > self.amount else ""
            limits = f"{format_number(self.least)} to {format_number(self.most)}"
            raise ValidationError(f"Enter one whole number from {limits}.{unsigned}")


class Rounds(FieldList):  # type: ignore[type-arg]
    """A box for each round. An empty one repeats the round before."""

    def __init__(self, label: str, most: int, least: int = 0, **options: Any) -> None:
        box = Number(least=least, most=most, needed=False)
        super().__init__(box, label, min_entries=1, max_entries=MAX_ROUNDS, **options)

    @property
    def filled(self) -> bool:
        return any(box.filled for box in self)

    @property
    def varies(self) -> bool:
        return any(box.filled for box in self.entries[1:])

    @property
    def numbers(self) -> list[int]:
        last = max((index for index, box in enumerate(self) if box.filled), default=-1)
        numbers: list[int] = []
        for box in self.entries[: last + 1]:
            numbers.append(box.number if box.filled else numbers[-1])
        return numbers


def need_together(*boxes: Number) -> None:
    """A row of boxes is filled in whole, or left empty."""
    for box in boxes:
        box.needed = any(other.filled for other in boxes)


def set_aside(*fields: Field) -> None:
    """The hidden boxes of a choice not taken. They keep their text, but are not read."""
    for field in walk(fields):
        if isinstance(field, Number):
            field.in_use = False


def refuse(field: Field, message: str) -> None:
    field.errors = [*field.errors, message]


def walk(fields: BaseForm | Sequence[Field]) -> Iterator[Field]:
    """Every field, those inside lists and sub-forms too."""
    for field in fields:
        yield field
        if isinstance(field, FieldList):
            yield from walk(field.entries)
        elif isinstance(field, FormField):
            yield from walk(field.form)


def faulty(fields: BaseForm | Sequence[Field]) -> list[Field]:
    """The single fields that have an error."""
    return [field for field in walk(fields) if not isinstance(field, FieldList | FormField) and field.errors]
