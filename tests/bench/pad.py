"""A tap on a key of the pad until it is painted, on a slowed Chromium, against a page of one button."""

from itertools import chain
from statistics import median

from playwright.sync_api import sync_playwright

from tests.bench.figures import ratio, unmeasured
from tests.browser import table
from tests.browser.phone import CHROMIUM_FLAGS, PHONE, find_chromium
from tests.helpers.servers import Server

SLOWED, TURNS = 6, 8
WORK = f"A key on the pad to its paint, CPU slowed {SLOWED} times, against a bare page"

BARE = """<meta name="viewport" content="width=device-width"><p id="shown">0</p>
<button style="font-size: 3rem" onclick="shown.textContent++">5</button>"""
# From the finger's lifting. A message that is posted as a frame begins arrives once that is painted.
STOPWATCH = """() => addEventListener("click", ({ timeStamp }) => {
  window.painted = new Promise((done) => requestAnimationFrame(() => {
    const channel = new MessageChannel();
    channel.port1.onmessage = () => done(performance.now() - timeStamp);
    channel.port2.postMessage(null);
  }));
}, true)"""


def measure(folder):
    if not (chromium := find_chromium()):
        yield unmeasured(WORK, "install Chromium")
        return
    with Server(folder / "instance") as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)
        pad, bare = (browser.new_page(**PHONE, base_url=server.url) for _ in range(2))
        bare.set_content(BARE)
        open_pad(pad)
        slow_down(pad)
        slow_down(bare)
        keys, plain = [], []
        for _ in range(TURNS + 1):
            keys.append(type_and_erase(pad))
            plain.append([_tap(bare, "5", bare.locator("#shown")) for _ in keys[-1]])
        browser.close()
    # The first turn warms up.
    yield ratio(WORK, *(median(chain(*turns[1:])) for turns in (keys, plain)))


def open_pad(page):
    """At the melded points of round 4, under rules with fourteen lines."""
    game = table.start(page.request, table.FOURTEEN_LINES)
    for number in (1, 2, 3):
        table.save_elsewhere(page.request, game, number, {"melded_points": 500}, {"melded_points": 300})
    table.visit(page, game)
    table.count(page, 4)
    table.enter(page, 0, melded_points="")


def slow_down(page):
    page.evaluate(STOPWATCH)
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})


def type_and_erase(pad):
    shown = table.value(pad, "melded_points")
    return [_tap(pad, key, shown) for key in ("7", "3", "5", "Back", "Back", "Back")]


def _tap(page, key, shown):
    before = shown.text_content()
    box = page.get_by_role("button", name=key, exact=True).bounding_box()
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    milliseconds = page.evaluate("window.painted")
    assert shown.text_content() != before, f"{key} changed nothing"
    return milliseconds / 1000
