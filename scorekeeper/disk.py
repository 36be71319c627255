"""What to say when the server's disk takes no more."""

import errno

from scorekeeper.refusals import Unavailable

FULL = "The server's disk is full, so nothing was changed. Try again once there is room."
READ_ONLY = (
    "The server is not allowed to write to its data folder, so nothing was changed. "
    "Whoever runs the server must make the folder and its files writable, then start it again."
)

_MESSAGES = {
    errno.ENOSPC: FULL,
    errno.EDQUOT: FULL,
    errno.EFBIG: FULL,
    errno.EROFS: READ_ONLY,
    errno.EACCES: READ_ONLY,
    errno.EPERM: READ_ONLY,
}


def disk_refusal(error: BaseException | None) -> Unavailable | None:
    """None if the error is not the disk's."""
    if isinstance(error, OSError) and error.errno in _MESSAGES:
        return Unavailable(_MESSAGES[error.errno])
    return None
