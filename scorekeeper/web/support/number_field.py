"""The form field for a typed number."""

from typing import Any

from wtforms import StringField, ValidationError
from wtforms.form import BaseForm

from scorekeeper.text.numbers import format_number, parse_number


class NumberField(StringField):
    """A whole number as people type it. WTForms' IntegerField refuses 1,250 and 120+85.

    `data` is the typed text, so that a mistake is shown again as it was typed. `number` is its value.
    """

    def __init__(
        self,
        label: str = "",
        limits: tuple[int, int] | None = None,
        required: bool = False,
        message: str = "Enter a whole number.",
        **options: Any,
    ) -> None:
        super().__init__(label, **options)
        self.limits = limits
        self.required = required
        self.message = message

    @property
    def text(self) -> str:
        return (self.data or "").strip()

    @property
    def filled(self) -> bool:
        return bool(self.text)

    @property
    def number(self) -> int | None:
        """The typed value, or None if the box is empty or holds no number."""
        return parse_number(self.text)

    def process_data(self, value: int | None) -> None:
        self.data = "" if value is None else format_number(value)

    def pre_validate(self, form: BaseForm) -> None:
        if not self.filled and not self.required:
            return
        number = self.number
        if number is None:
            raise ValidationError(self.message)
        if self.limits and not self.limits[0] <= number <= self.limits[1]:
            raise ValidationError(self.message)
