"""Why a request was turned down, in words for the person who made it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Problem:
    field: str | None
    message: str
    side: int | None = None
    topic: str | None = None  # the guide's topic that explains it


class Refused(Exception):
    """Nothing was changed. The subclass says what kind of reason there was."""

    def __init__(self, *errors: Problem, warnings: tuple[Problem, ...] = ()) -> None:
        super().__init__(" ".join(problem.message for problem in errors + warnings))
        self.errors = errors
        self.warnings = warnings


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
