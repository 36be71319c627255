"""The wheel, installed away from the checkout, does the main job."""

import re
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from tests.helpers.servers import Server

CHECKOUT = Path(__file__).parent.parent


@pytest.mark.slow
def test_the_installed_wheel_scores_and_prints_a_game(tmp_path):
    site, home = tmp_path / "site", tmp_path / "home"
    pip = [sys.executable, "-m", "pip", "--quiet"]
    offline = ["--no-build-isolation"] if find_spec("hatchling") else []
    subprocess.run([*pip, "wheel", "--no-deps", *offline, "--wheel-dir", tmp_path, CHECKOUT], check=True)
    subprocess.run([*pip, "install", "--no-deps", "--target", site, *tmp_path.glob("*.whl")], check=True)

    server = Server(home, PYTHONPATH=str(site))
    where = "import scorekeeper.settings as s; print(s.TEMPLATES, s.STATIC, sep='\\n')"
    found = subprocess.check_output(
        [sys.executable, "-c", where], env=server.environment, cwd=home, text=True
    )
    assert [Path(line).parent for line in found.splitlines()] == [site / "scorekeeper"] * 2

    with server:
        key = server.new_game()["key"]
        for number in range(1, 5):
            for side, total in enumerate((1000, 500)):
                _, game = server.save_total(key, total, f"{number}-{side}", number, side)
        assert (game["winners"], game["sides"][0]["total"]) == ([0], 4000)

        status, page = server.call("GET", f"/games/{key}")
        assets = re.findall(r'(?:src|href)="(/static/[^"]+)"', page.decode())
        assert (status, {server.call("GET", asset)[0] for asset in assets}) == (200, {200})

        status, sheet = server.call("GET", f"/games/{key}/sheet.pdf")
        # Without Pango the sheet is offered for the browser to print.
        assert (status, sheet[:5]) == (200, b"%PDF-") or (status, b"Pango" in sheet) == (503, True)
