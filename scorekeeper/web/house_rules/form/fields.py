"""The editor's kinds of field. Each can be filled in on a phone's number pad: no minus, comma or space."""

from collections.abc import Iterator, Sequence
from typing import Any

from wtforms import Field, FieldList, FormField, ValidationError
from wtforms.form import BaseForm

from scorekeeper.rules.ruleset import MAX_ROUNDS
from scorekeeper.text.numbers import format_number
from scorekeeper.web.support.number_field import NumberField


class RuleNumber(NumberField):
    """A number in the editor. While the choice that it belongs to is not taken, it counts as empty."""

    def __init__(
        self, label: str = "", least: int = 0, most: int = 0, required: bool = True, **options: Any
    ) -> None:
        message = f"Enter one whole number from {format_number(least)} to {format_number(most)}."
        keypad = {"inputmode": "numeric", "autocomplete": "off"}
        super().__init__(label, (least, most), required, message, render_kw=keypad, **options)
        self.is_signed = least < 0
        self.in_use = True

    @property
    def text(self) -> str:
        return super().text if self.in_use else ""

    @property
    def amount(self) -> int:
        """The number, or 0 for an empty box."""
        return self.number or 0

    def pre_validate(self, form: BaseForm) -> None:
        if not self.in_use:
            return
        if self.amount < 0 and not self.is_signed:
            raise ValidationError(f"{self.message} Leave out the minus sign.")
        super().pre_validate(form)


class Rounds(FieldList):  # type: ignore[type-arg]
    """A box for each round. An empty one repeats the round before."""

    def __init__(self, label: str, most: int, least: int = 0, **options: Any) -> None:
        box = RuleNumber(least=least, most=most, required=False)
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


def need_together(*boxes: RuleNumber) -> None:
    """A row of boxes is filled in whole, or left empty."""
    for box in boxes:
        box.required = any(other.filled for other in boxes)


def set_aside(*fields: Field) -> None:
    """The hidden boxes of a choice not taken. They keep their text, but are not read."""
    for field in walk(fields):
        if isinstance(field, RuleNumber):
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
