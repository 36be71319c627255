"""Opening the databases that earlier formats left."""

import shutil

from scorekeeper.store.backups.copy import open_file, replace_rows
from scorekeeper.store.database.formats import upgrade
from tests.helpers.databases import connect_to


def install_sample(path, its_format, instance, database_url):
    """Leaves a sample as its own release would have left it, on this test's kind of database."""
    instance.mkdir()
    if not database_url:
        shutil.copy(path, instance / "scorekeeper.db")
        return
    with open_file(path) as source, connect_to(database_url) as target, target.begin():
        upgrade(target, its_format)
        replace_rows(source, target)


def known_part(now, then):
    """A later release may say more than an earlier one did, but nothing different."""
    if isinstance(then, dict):
        return {name: known_part(now[name], value) for name, value in then.items()}
    if isinstance(then, list):
        return [known_part(*pair) for pair in zip(now, then, strict=True)]
    return now
