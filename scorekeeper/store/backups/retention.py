"""The folder of automatic backups: what is in it, what is cleared out, and what must stay."""

import logging
import shutil
import time
from contextlib import suppress
from pathlib import Path

from scorekeeper.store.backups.verify import file_holds_data, holds_data
from scorekeeper.store.database.connection import reading

KEPT = 7  # of each kind that is pruned
_PRUNED = ("daily-", "before-upgrade-", "before-deletion-")
_DAY = 24 * 60 * 60

_log = logging.getLogger(__name__)


def list_backups(folder: Path) -> list[Path]:
    """Newest first."""
    dated = []
    for path in folder.glob("*.db"):
        with suppress(FileNotFoundError):  # another process may be pruning
            if not path.name.startswith("damaged-"):
                dated.append((path.stat().st_mtime, path))
    return [path for _, path in sorted(dated, reverse=True)]


def prune(folder: Path) -> None:
    """Keeps the latest of each kind, and the last of them that holds data, however old."""
    with suppress(FileNotFoundError):  # another process may be pruning too
        for kind in _PRUNED:
            newest_first = sorted(folder.glob(f"{kind}*.db"), reverse=True)
            for old in newest_first[KEPT:]:
                if old != _first_with_data(newest_first):
                    old.unlink()
        for draft in folder.glob(".unfinished-*"):  # left by a server that was killed
            if draft.stat().st_mtime < time.time() - _DAY:
                draft.unlink()


def rescue_if_emptied(folder: Path) -> Path | None:
    """If the database is empty and a backup is not, says so, and returns a copy that is never pruned.

    The club may play on without noticing, and a week of its new backups would push the old ones out.
    """
    with reading() as connection:
        if holds_data(connection):
            return None
    found = _first_with_data(list_backups(folder))
    if not found:
        return None
    if found.name.startswith(_PRUNED):
        with suppress(OSError):  # on a full disk the warning must still be given
            draft = shutil.copy2(found, folder / f".unfinished-{found.name}")
            found = Path(draft).replace(folder / f"rescued-{found.name}")
    _log.warning("%s", emptied_warning(found))
    return found


def emptied_warning(backup: Path) -> str:
    return (
        "The database is empty, but an earlier backup is not. If games are missing, bring them back with:\n"
        f'    scorekeeper restore "{backup}"'
    )


def _first_with_data(backups: list[Path]) -> Path | None:
    return next(filter(file_holds_data, backups), None)
