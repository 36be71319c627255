"""The first page: the code for phones to scan, and whether all is well."""

from flask import Blueprint, current_app, render_template, request

from scorekeeper.errors import Unavailable
from scorekeeper.printing.pdf.worker import worker
from scorekeeper.server.running_server import RunningServer
from scorekeeper.store.backups.retention import list_backups
from scorekeeper.store.database.connection import check_database
from scorekeeper.store.database.errors import DatabaseGone
from scorekeeper.web.printing import qr_svg

pages = Blueprint("host", __name__)
pages.add_app_template_global(qr_svg)


def serving() -> RunningServer:
    found: RunningServer = current_app.config["SERVING"]
    return found


def chosen_address() -> str:
    """The likeliest, unless the host has picked another of this computer's."""
    asked = request.args.get("at", "")
    return asked if asked and asked in serving().possible_addresses() else serving().address()


@pages.get("/")
def show() -> str:
    address = chosen_address()
    others = serving().possible_addresses()
    others.pop(address, None)
    database_trouble = _database_trouble()
    backups = list_backups(serving().settings.backups)
    return render_template(
        "host_page/page.html",
        address=address,
        others=others,
        warnings=serving().warnings(address),
        database_trouble=database_trouble,
        still_open=isinstance(database_trouble, DatabaseGone) and not serving().settings.database_url,
        rescued=serving().app.config["RESCUED"],
        pdf_trouble=_pdf_trouble(),
        backup_failure=serving().app.config.get("BACKUP_FAILURE"),
        last_backup=backups[0] if backups else None,
    )


def _database_trouble() -> Unavailable | None:
    try:
        with serving().app.app_context():
            check_database()
    except Unavailable as trouble:
        return trouble
    return None


def _pdf_trouble() -> Unavailable | None:
    try:
        worker.render("<p>A trial", "")
    except Unavailable as trouble:
        return trouble
    return None
