"""The Chromium that a process's tests share."""

import warnings
from contextlib import contextmanager, suppress
from threading import Timer

import psutil
from playwright.sync_api import Error

from tests.browser.phone import CHROMIUM_FLAGS

STALL_SECONDS = 45


class Chromium:
    """Opening or closing a window can stall for ever, and Playwright has no timeout for either.

    Neither is under test, so a browser that stalls there is killed, and another is started.
    """

    def __init__(self, playwright, path):
        self.playwright = playwright
        self.path = path
        self.launch()

    def launch(self):
        self.browser = self.playwright.chromium.launch(executable_path=self.path, args=CHROMIUM_FLAGS)
        processes = self.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
        (pid,) = (process["id"] for process in processes if process["type"] == "browser")
        self.process = psutil.Process(pid)

    def open_page(self, **options):
        """Returns a page in a context of its own."""
        with self._restart_if_stalled():
            return self.browser.new_context(**options).new_page()
        # Reached only after a restart.
        return self.browser.new_context(**options).new_page()

    def close_contexts(self):
        with self._restart_if_stalled():
            for context in self.browser.contexts:
                # Closing is most likely to stall while a service worker is loading a page.
                for page in context.pages:
                    with suppress(Error):
                        page.goto("about:blank")
                context.close()

    def close(self):
        with self._kill_if_stalled():
            self.browser.close()

    @contextmanager
    def _kill_if_stalled(self):
        timer = Timer(STALL_SECONDS, self.process.kill)
        timer.start()
        try:
            yield
        finally:
            timer.cancel()

    @contextmanager
    def _restart_if_stalled(self):
        try:
            with self._kill_if_stalled():
                yield
        except Error:
            if self.browser.is_connected():
                raise
        if not self.browser.is_connected():
            warnings.warn("Chromium stalled or crashed, and was started again.", stacklevel=1)
            self.launch()
