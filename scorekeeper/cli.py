"""The `scorekeeper` command."""

import io
import logging
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import click
import segno
from flask import Flask

from scorekeeper import create_app
from scorekeeper.errors import Refused
from scorekeeper.server.all_links import all_links
from scorekeeper.server.host_page.app import open_host_page
from scorekeeper.server.http import listen, make_server
from scorekeeper.server.running_server import RunningServer
from scorekeeper.settings import Settings
from scorekeeper.store.backups.create import back_up
from scorekeeper.store.backups.restore import preview_restore
from scorekeeper.store.backups.restore import restore as restore_backup
from scorekeeper.store.backups.retention import emptied_warning
from scorekeeper.store.database.connection import connect, db
from scorekeeper.store.demo import add_demo
from scorekeeper.store.migrate import find_format
from scorekeeper.web.app import build_app
from scorekeeper.web.support.urls import ALL_INTERFACES, public_url, server_url

HOST, PORT = "0.0.0.0", 8000
_LAST_SERVED = "address"  # a file in the data folder, so that `links` names the right port


class _Commands(click.Group):
    """Prints a refusal or a file error as one line, without a traceback."""

    def invoke(self, context: click.Context) -> object:
        try:
            return super().invoke(context)
        except Refused as refusal:
            raise click.ClickException(str(refusal)) from refusal
        except BrokenPipeError:
            raise  # click ends quietly
        except OSError as error:
            raise click.ClickException(f"{error.filename or 'Stopped'}: {error.strerror}.") from error


@click.group(cls=_Commands, invoke_without_command=True)
@click.pass_context
def main(context: click.Context) -> None:
    """Keep score for Hand and Foot. With no command, serves the app."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a name that this console cannot show
    if not context.invoked_subcommand:
        context.invoke(serve)


@main.command()
@click.option("--host", default=HOST, show_default="all interfaces", help="The address to listen on.")
@click.option("--port", default=PORT, type=click.IntRange(0, 65535), show_default=True)
def serve(host: str, port: int) -> None:
    """Serve the app, print its address and QR code, and on a desktop open the host's page."""
    settings = Settings.from_environment()
    # The port first: if a server has it, its database should not be upgraded beneath it.
    with listen(host, port) as listener:
        bound, port = listener.getsockname()[:2]
        host = bound if bound in ALL_INTERFACES else host.strip("[]")
        app = create_app()
        app.config["ON_ALL_INTERFACES"] = host in ALL_INTERFACES
        server = make_server(app, listener)
        with suppress(OSError):  # games can still be read from a full disk
            (settings.instance / _LAST_SERVED).write_text(f"{host} {port}", encoding="utf-8")
        _treat_stop_signals_as_ctrl_c()
        with suppress(KeyboardInterrupt):
            _announce(RunningServer(app, host, port))
            server.run()


@main.command()
def demo() -> None:
    """Add a sample game, league, family's record and tournament, and print their links."""
    with _app_at_last_address():
        added = add_demo()
        click.echo(f"Game        {public_url('game.show', key=added.game_key)}")
        click.echo(f"League      {public_url('league.show', key=added.league_key)}")
        click.echo(f"Family      {public_url('record.show', key=added.family_key)}")
        click.echo(f"Tournament  {public_url('league.show', key=added.tournament_key)}")


@main.command()
def links() -> None:
    """Print the private link of every game, league and set of house rules."""
    with _app_at_last_address() as settings:
        private_links = all_links()
        for link in private_links:
            click.echo(f"{link.kind:8}{link.url}  {link.name}")
        if not private_links:
            click.echo(f"There are no games or leagues in {_data_location(settings)}.")


@main.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Copy everything to FILE. The server may be running."""
    with _database_without_migrating() as settings:
        if not find_format():
            raise click.ClickException(f"There is nothing to back up in {_data_location(settings)}.")
        back_up(file)
    click.echo(f"Backed up {_data_location(settings)} to {file}")


@main.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--yes", is_flag=True, help="Do not ask first. Only a terminal is ever asked.")
def restore(file: Path, yes: bool) -> None:
    """Replace everything with the backup in FILE, keeping what was there."""
    with _database_without_migrating() as settings:
        settings.make_private_folder()
        click.echo(preview_restore(file))
        if not yes and sys.stdin.isatty():
            click.confirm("Restore it?", abort=True)
        replaced = restore_backup(file, settings.backups)
    click.echo(f"Restored {file}\nWhat it replaced is kept in {replaced}")


def _treat_stop_signals_as_ctrl_c() -> None:
    """Makes these signals stop the server cleanly, with a backup. Closing the terminal sends SIGHUP."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as under nohup
        signal.signal(signal.SIGHUP, signal.default_int_handler)


def _announce(running: RunningServer) -> None:
    """Prints the server's address, QR code and any warnings, and opens the host's page."""
    settings, address = running.settings, running.address()
    also = f" (listening on {server_url(running.host, running.port)})" if settings.public_url else ""
    click.echo(f"{_terminal_qr_code(address)}\nScorekeeper is at {address}{also}", color=True)
    click.echo(f"Games are kept in {_data_location(settings)}")
    # Below the code, which would push them off a small window.
    if running.app.config["RESCUED_BACKUP"]:
        click.echo(f"\n{emptied_warning(running.app.config['RESCUED_BACKUP'])}\n")
    if warnings := running.warnings(address):
        click.echo("\n".join(["", *warnings, ""]))
    if host_page := open_host_page(running):
        click.echo(f"Your own page, with lost links and backups, is {host_page}")
    click.echo("Press Ctrl+C to stop.")


def _terminal_qr_code(address: str) -> str:
    qr = segno.make_qr(address)
    code = io.StringIO()
    qr.terminal(code, compact=True)
    try:
        code.getvalue().encode(sys.stdout.encoding)
    except UnicodeEncodeError:  # this console has no block characters, so paint spaces instead
        code = io.StringIO()
        qr.terminal(code)
    return code.getvalue()


def _data_location(settings: Settings) -> str:
    return "PostgreSQL" if settings.database_url else str(settings.instance)


@contextmanager
def _database_without_migrating() -> Iterator[Settings]:
    """Opens the database as it is, because an old or damaged one can be backed up or replaced too."""
    settings, app = Settings.from_environment(), Flask("scorekeeper")
    connect(app, settings.instance, settings.database_url)
    with app.app_context():
        try:
            yield settings
        finally:
            db.engine.dispose()


@contextmanager
def _app_at_last_address() -> Iterator[Settings]:
    """Opens the app, so that it builds the same links as the server did when it last ran."""
    settings = Settings.from_environment()
    app = build_app(settings)
    url = server_url(HOST, PORT)
    with suppress(OSError, ValueError):
        host, port = (settings.instance / _LAST_SERVED).read_text(encoding="utf-8").split()
        url = server_url(host, int(port))
    app.config["ON_ALL_INTERFACES"] = False  # the address is final
    with app.test_request_context(base_url=url):
        try:
            yield settings
        finally:
            db.engine.dispose()
