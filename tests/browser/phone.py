"""The phone that the browser tests use, and what every page owes it."""

import os
import shutil

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

expect.set_options(timeout=15_000)

PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True}
CHROMIUM_FLAGS = [
    "--host-resolver-rules=MAP table.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
]

# A link inside a sentence is exempt, as in WCAG; a tick box is as large as its label.
_SMALL_TARGETS = """() => [...document.querySelectorAll('a, button, input, select, textarea, summary')]
  .filter(e => e.checkVisibility() && !(e.tagName == 'A' && getComputedStyle(e).display == 'inline'
    && e.parentElement.textContent.trim() != e.textContent.trim()))
  .filter(e => { const box = (e.closest('label') ?? e).getBoundingClientRect();
    return box.width < 43.5 || box.height < 43.5 })
  .map(e => e.outerHTML.slice(0, 120))"""
_SMALL_TEXT = """() => [...document.querySelectorAll('body *')]
  .filter(e => e.checkVisibility() && [...e.childNodes].some(n => n.nodeType == 3 && n.data.trim()))
  .filter(e => parseFloat(getComputedStyle(e).fontSize) < 16)
  .map(e => e.outerHTML.slice(0, 120))"""
_OVERFLOW = "() => document.documentElement.scrollWidth - document.documentElement.clientWidth"
_TOO_WIDE = """() => [...document.querySelectorAll('body *')]
  .filter(e => e.getBoundingClientRect().right > innerWidth).slice(-3).map(e => e.outerHTML.slice(0, 120))"""


def find_chromium():
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


def enlarge_text(page, times):
    page.evaluate(
        """times => { const root = document.documentElement
          root.style.fontSize = ''
          if (times != 1) root.style.fontSize = times * parseFloat(getComputedStyle(root).fontSize) + 'px'
          dispatchEvent(new Event('resize')) }""",
        times,
    )


def assert_accessible(page):
    """axe in light and dark, 44 px targets, 16 px text, and no sideways scroll at 320 px or at 200% text."""
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        result = Axe().run(page)
        assert result.violations_count == 0, result.generate_report()
    assert page.evaluate(_SMALL_TARGETS) == []
    assert page.evaluate(_SMALL_TEXT) == []
    size = page.viewport_size
    page.set_viewport_size({"width": 320, "height": 568})
    for times in (2, 1):
        enlarge_text(page, times)
        assert page.evaluate(_OVERFLOW) <= 0, f"at {times}00%, too wide: {page.evaluate(_TOO_WIDE)}"
    page.set_viewport_size(size)
