"""Why a request was turned down, in words for the person who made it."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Problem:
    field: str | None
    message: str
    side: int | None = None
    topic: str | None = None  # the guide's topic that explains it


class Refused(Exception):
    """Nothing was changed. The subclass says what kind of reason there was."""

    def __init__(self, *errors: Problem | str, warnings: tuple[Problem, ...] = ()) -> None:
        """Each error is a plain message, or a Problem where it belongs to one field."""
        self.errors = tuple(Problem(None, error) if isinstance(error, str) else error for error in errors)
        self.warnings = warnings
        super().__init__(" ".join(problem.message for problem in self.errors + warnings))

    def __reduce__(self) -> tuple[Any, ...]:
        # For the way back from a worker. Pickle's own way passes the message to a subclass's __init__.
        return Exception.__new__, (type(self), *self.args), vars(self)


class Invalid(Refused):
    """The input is wrong, or unlikely and not yet confirmed."""


class Conflict(Refused):
    """The input is sound, but what is stored no longer allows it."""


class Forbidden(Refused):
    """This link may not do that."""


class Missing(Refused):
    """No game, league or rules answer to this key."""


class TooLarge(Refused):
    """A stated limit on size is passed."""


class Unavailable(Refused):
    """The same request may work later."""
