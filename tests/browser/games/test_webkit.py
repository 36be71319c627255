"""A game in real WebKit, the engine of every browser on an iPhone."""

import os
import shutil
import subprocess
from glob import glob

import pytest
from selenium import webdriver
from selenium.webdriver.common.proxy import Proxy
from selenium.webdriver.support.ui import WebDriverWait

from tests.browser.table import SCROLLS
from tests.helpers.needs import skip_for_lack
from tests.helpers.servers import Server

# Without this, the toolbar keeps the window wider than a phone.
NARROW_TOOLBAR = "* { min-width: 0; padding: 0; margin: 0; border: 0 } entry, button { font-size: 5px }"


@pytest.fixture
def screen():
    """The name of a virtual X display."""
    if not all(map(shutil.which, ("Xvfb", "WebKitWebDriver"))):
        skip_for_lack("Install webkit2gtk-driver and xvfb.")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as xvfb:
        yield f":{xvfb.stdout.readline().strip()}"
        xvfb.terminate()


@pytest.fixture
def own_server(tmp_path):
    with Server(tmp_path / "instance") as server:
        yield server


@pytest.fixture
def phone(screen, own_server, tmp_path, monkeypatch):
    (tmp_path / "gtk-3.0").mkdir()
    (tmp_path / "gtk-3.0" / "gtk.css").write_text(NARROW_TOOLBAR)
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    settings = {"DISPLAY": screen, "XDG_CONFIG_HOME": str(tmp_path), "SE_OFFLINE": "true"}
    for name in ("SE_AVOID_STATS", "NO_AT_BRIDGE", "WEBKIT_DISABLE_COMPOSITING_MODE"):
        settings[name] = "1"
    for name, value in settings.items():
        monkeypatch.setenv(name, value)
    options = webdriver.WebKitGTKOptions()
    options.binary_location = glob("/usr/lib/*/webkit2gtk-4.1/MiniBrowser")[0]
    options.add_argument("--automation")
    # With the server as its proxy, http://table.test is an insecure origin, as on a club's Wi-Fi.
    address = f"127.0.0.1:{own_server.port}"
    proxy = Proxy({"proxyType": "manual", "httpProxy": address, "sslProxy": address})
    options.set_capability("proxy", proxy.to_capabilities())
    with webdriver.WebKitGTK(options, webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"))) as driver:
        driver.set_window_size(375, 600)
        yield Phone(driver)


class Phone:
    def __init__(self, driver):
        self.driver, self.run = driver, driver.execute_script

    def wait_for(self, script, *arguments):
        return WebDriverWait(self.driver, 30, 0.05).until(
            lambda _: self.run(script, *arguments), str(arguments)
        )

    def tap(self, *labels):
        """Taps each control once nothing covers it. One that is off the screen is never found."""
        find = """return [...document.querySelectorAll('button, a')].find(it => {
          const { x, y, width, height } = it.getBoundingClientRect()
          const label = (it.getAttribute('aria-label') ?? it.textContent).replace(/\\s+/g, ' ').trim()
          const top = document.elementFromPoint(x + width / 2, y + height / 2)
          return label == arguments[0] && it.contains(top) })"""
        for label in labels:
            self.wait_for(find, label).click()

    def see(self, selector, words):
        self.wait_for(
            "return document.querySelector(arguments[0])?.textContent.includes(arguments[1])", selector, words
        )


def test_a_whole_game_with_a_round_counted_while_the_server_is_away(phone, own_server):
    phone.driver.get("http://table.test/games/new?rules=remastered-teams")
    phone.tap("Start game")
    phone.see("#round", "Round 1 of 4")
    assert phone.run("return [isSecureContext, innerWidth]") == [False, 375]
    phone.tap("Perfect deal for Us")
    for number in range(1, 5):
        if number == 2:
            own_server.kill()
        phone.tap(f"Count round {number}", "Us", *"232685", "Next", *"45", "Next team")
        phone.tap(*"121430", "Next", "+100", *"20")
        assert phone.run(f"return !{SCROLLS}")
        phone.tap(f"Save round {number}")
        if number == 2:
            phone.see("#message", "Round 2 is on this phone, not sent yet.")
            phone.tap("Meld", "K", "K ×1", "Joker")
            phone.see("#verdict", "50 short")
            phone.tap("Score")
            own_server.start()
        phone.see("#message", f"Round {number} saved.")
    phone.see("#margin", "won by 6,220")
    game = own_server.call("GET", f"/api/v1/games/{phone.driver.current_url[-26:]}")[1]
    assert [side["total"] for side in game["sides"]] == [13_060, 6_840]
    phone.tap("Share result", "Copy the text")
    phone.see("#sharing", "Copied")
    phone.tap("Rules")
    phone.driver.find_element("css selector", "#rules input").send_keys("can I take the pile")
    phone.see(".lookup-answers", "pile")
