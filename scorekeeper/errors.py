"""The errors that refuse a request, each with a message for the person who made it."""

import errno
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Problem:
    field: str | None
    message: str
    side: int | None = None
    topic: str | None = None  # the guide's topic that explains it


class Refused(Exception):
    """A request was turned down, and nothing was changed. The subclass says why."""

    def __init__(self, *errors: Problem | str, warnings: tuple[Problem, ...] = ()) -> None:
        """Each error is a plain message, or a Problem where it belongs to one field."""
        self.errors = tuple(Problem(None, error) if isinstance(error, str) else error for error in errors)
        self.warnings = warnings
        super().__init__(" ".join(problem.message for problem in self.errors + warnings))

    def __reduce__(self) -> tuple[Any, ...]:
        # Lets a worker process send it back. Pickle's own way passes the message to a subclass's __init__.
        return Exception.__new__, (type(self), *self.args), vars(self)


class Invalid(Refused):
    """The input is wrong, or unlikely and not yet confirmed."""


class Conflict(Refused):
    """The input is sound, but what is stored no longer allows it."""


class Forbidden(Refused):
    """This link may not do that."""


class NotFound(Refused):
    """No game, league or rules have this key."""


class TooLarge(Refused):
    """A stated limit on size is passed."""


class Unavailable(Refused):
    """The same request may work later."""


DISK_FULL = "The server's disk is full, so nothing was changed. Try again once there is room."
DISK_READ_ONLY = (
    "The server is not allowed to write to its data folder, so nothing was changed. "
    "Whoever runs the server must make the folder and its files writable, then start it again."
)

_DISK_MESSAGES = {
    errno.ENOSPC: DISK_FULL,
    errno.EDQUOT: DISK_FULL,
    errno.EFBIG: DISK_FULL,
    errno.EROFS: DISK_READ_ONLY,
    errno.EACCES: DISK_READ_ONLY,
    errno.EPERM: DISK_READ_ONLY,
}


def disk_refusal(error: BaseException | None) -> Unavailable | None:
    """Returns the refusal for a full or read-only disk, or None for any other error."""
    if isinstance(error, OSError) and error.errno in _DISK_MESSAGES:
        return Unavailable(_DISK_MESSAGES[error.errno])
    return None
