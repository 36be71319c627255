"""Waitress with a loop in which an idle connection costs nothing.

Its own loop asks every connection what it wants on every turn, and a hall is hundreds of phones that each
speak once in two seconds. This one leaves the waiting to the system, and asks only those that are busy.
"""

import selectors
import socket
import time
from typing import Any

from flask import Flask
from waitress import wasyncore
from waitress.adjustments import Adjustments
from waitress.server import TcpWSGIServer

_SWEEP = 1  # seconds between looks at every connection, which find those that waitress has timed out


class HallServer(TcpWSGIServer):
    def __init__(self, app: Flask, listener: socket.socket, **settings: Any) -> None:
        self._sockets = _Sockets()
        address = (listener.family, listener.type, listener.proto, listener.getsockname())
        super().__init__(
            app,
            self._sockets,
            _sock=listener,
            adj=Adjustments(sockets=[listener], **settings),
            sockinfo=address,
            bind_socket=False,
        )

    def run(self) -> None:
        """Serves until it is interrupted, or closed and left by its last visitor."""
        try:
            with selectors.DefaultSelector() as selector:
                self._serve(selector)
        except (SystemExit, KeyboardInterrupt):
            self.task_dispatcher.shutdown()

    def _serve(self, selector: selectors.BaseSelector) -> None:
        sockets = self._sockets
        listener = self.socket.fileno()  # type: ignore[union-attr]
        next_sweep = 0.0
        while sockets:
            if time.monotonic() >= next_sweep:
                next_sweep = time.monotonic() + _SWEEP
                sockets.busy.update(sockets)
            sockets.busy.add(listener)  # it stops and starts listening by the number of connections
            sockets.watch_the_busy(selector)
            for key, events in selector.select(_SWEEP):
                connection: wasyncore.dispatcher = key.data
                sockets.busy.add(key.fd)
                # Each step, and any before it in this turn, may have closed the connection.
                if events & selectors.EVENT_READ and sockets.get(key.fd) is connection:
                    wasyncore.read(connection)
                if events & selectors.EVENT_WRITE and sockets.get(key.fd) is connection:
                    wasyncore.write(connection)


class _Sockets(dict[int, Any]):
    """Waitress's connections by file number. One that only waits for a request is idle; the rest are busy."""

    def __init__(self) -> None:
        self.busy: set[int] = set()
        self._watched: dict[int, tuple[Any, int]] = {}  # the connection and events, as the selector has them

    def __setitem__(self, number: int, connection: Any) -> None:
        super().__setitem__(number, connection)
        self.busy.add(number)

    def watch_the_busy(self, selector: selectors.BaseSelector) -> None:
        for number in list(self.busy):
            connection = self.get(number)
            events = _wanted_by(connection) if connection else 0
            # A number passes to a new connection as soon as its last one is closed.
            if self._watched.get(number) != (connection, events):
                if self._watched.pop(number, None):
                    selector.unregister(number)
                if events:
                    selector.register(number, events, connection)
                    self._watched[number] = connection, events
            if not connection or events == selectors.EVENT_READ:
                self.busy.remove(number)


def _wanted_by(connection: wasyncore.dispatcher) -> int:
    # In this order: a thread that ends a request between the two questions has left its reply by then.
    reading = selectors.EVENT_READ if connection.readable() else 0
    writing = selectors.EVENT_WRITE if connection.writable() else 0
    return reading | writing
