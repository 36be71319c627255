"""Stands between the app and the tests' PostgreSQL, so that one test can have it pause or stop."""

import select
import socket
import threading
from contextlib import suppress
from socketserver import ThreadingTCPServer

from sqlalchemy import make_url


class Relay(ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, database_url):
        super().__init__(("127.0.0.1", 0), None)
        url = make_url(database_url)
        self.postgres = url.host, url.port or 5432
        self.url = url.set(host="127.0.0.1", port=self.server_address[1]).render_as_string(False)
        self.flowing = threading.Event()
        self.resume()
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def pause(self):
        """Connections stay open, and nothing is answered."""
        self.flowing.clear()

    def stop(self):
        self.stopped = True

    def resume(self):
        self.stopped = False
        self.flowing.set()

    def finish_request(self, app, _address):
        with suppress(OSError), socket.create_connection(self.postgres) as postgres:
            while True:
                sender = select.select([app, postgres], [], [])[0][0]
                self.flowing.wait()
                data = sender.recv(65_536)
                if self.stopped or not data:
                    return
                (postgres if sender is app else app).sendall(data)

    def __exit__(self, *_):
        self.resume()
        self.shutdown()
        self.server_close()
