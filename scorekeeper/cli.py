"""The `scorekeeper` command."""

import click
import segno
import waitress

from scorekeeper import create_app
from scorekeeper.web.addresses import lan_address


@click.group(invoke_without_command=True)
@click.pass_context
def main(context: click.Context) -> None:
    """Keep score for Hand and Foot. With no command, serves the app."""
    if not context.invoked_subcommand:
        context.invoke(serve)


@main.command()
@click.option("--host", default="0.0.0.0", show_default="all interfaces")
@click.option("--port", default=8000, type=click.IntRange(0, 65535), show_default=True)
def serve(host: str, port: int) -> None:
    """Serve the app, and print its address and QR code."""
    app = create_app()
    address = f"http://{lan_address() if host == '0.0.0.0' else host}:{port}"
    segno.make(address).terminal(compact=True)
    click.echo(f"Scorekeeper is at {address}")
    waitress.serve(app, host=host, port=port, threads=8, connection_limit=1000, asyncore_use_poll=True)
