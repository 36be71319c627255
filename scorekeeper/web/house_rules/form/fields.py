"""The editor's field types and helpers. A phone's number pad can fill each: no minus, comma or space."""

from collections.abc import Iterator, Sequence
from typing import Any

from wtforms import Field, FieldList, FormField, ValidationError
from wtforms.form import BaseForm

from scorekeeper.rules.ruleset import MAX_ROUNDS
from scorekeeper.text.numbers import format_number
from scorekeeper.web.support.number_field import NumberField


class RuleNumber(NumberField):
    """A number box in the editor. It counts as empty while the option that it belongs to is not selected."""

    def __init__(
        self, label: str = "", minimum: int = 0, maximum: int = 0, required: bool = True, **options: Any
    ) -> None:
        message = f"Enter one whole number from {format_number(minimum)} to {format_number(maximum)}."
        keypad = {"inputmode": "numeric", "autocomplete": "off"}
        super().__init__(label, (minimum, maximum), required, message, render_kw=keypad, **options)
        self.is_signed = minimum < 0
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


class PerRoundField(FieldList):  # type: ignore[type-arg]
    """A box for each round. An empty one repeats the round before."""

    def __init__(self, label: str, maximum: int, minimum: int = 0, **options: Any) -> None:
        box = RuleNumber(minimum=minimum, maximum=maximum, required=False)
        super().__init__(box, label, min_entries=1, max_entries=MAX_ROUNDS, **options)

    @property
    def filled(self) -> bool:
        return any(box.filled for box in self)

    @property
    def varies(self) -> bool:
        return any(box.filled for box in self.entries[1:])

    @property
    def numbers(self) -> list[int]:
        """Each round's number, up to the last box that is filled."""
        boxes = list(self.entries)
        while boxes and not boxes[-1].filled:
            boxes.pop()
        numbers: list[int] = []
        for box in boxes:
            numbers.append(box.number if box.filled else numbers[-1])
        return numbers


def require_together(*boxes: RuleNumber) -> None:
    """Makes all the boxes required if any of them is filled."""
    any_filled = any(box.filled for box in boxes)
    for box in boxes:
        box.required = any_filled


def mark_unused(*fields: Field) -> None:
    """Marks the hidden boxes of an option that is not selected. They keep their text, but are not read."""
    for field in walk(fields):
        if isinstance(field, RuleNumber):
            field.in_use = False


def add_error(field: Field, message: str) -> None:
    field.errors = [*field.errors, message]


def walk(fields: BaseForm | Sequence[Field]) -> Iterator[Field]:
    """Yields every field, those inside lists and sub-forms too."""
    for field in fields:
        yield field
        if isinstance(field, FieldList):
            yield from walk(field.entries)
        elif isinstance(field, FormField):
            yield from walk(field.form)


def invalid_fields(fields: BaseForm | Sequence[Field]) -> list[Field]:
    """Returns the fields that have an error, without the lists and sub-forms that contain them."""
    return [field for field in walk(fields) if not isinstance(field, FieldList | FormField) and field.errors]
