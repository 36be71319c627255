"""The service worker and manifest, which let a phone install the app and use it with no connection."""

from flask import Blueprint, Response, jsonify, url_for

from scorekeeper.web.support.assets import files

pages = Blueprint("pwa", __name__)

# The static files that a phone caches, by the start of their paths.
_NEEDED_OFFLINE = (
    "css/base.",
    "css/game-extras.",
    "css/game/bundle.",
    "css/guide.",
    "css/new-game.",
    "css/start.",
    "icon.",
    "js/game/extras/",
    "js/game/bundle.",
    "js/guide/lookup.",
    "js/offline/",
    "js/rules/sides.",
    "js/setup/new-game.",
    "js/common/",
    # These are in bundle.js too, but the scripts above import them as modules.
    "js/game/ledger/",
    "js/rules/numbers.",
    "js/rules/scoring.",
    "js/rules/game.",
)


@pages.get("/service-worker.js")
def worker() -> Response:
    """Serves the script at the root, because a worker controls only the pages below its own address."""
    return Response(files()["js/service-worker.js"], mimetype="text/javascript")


@pages.get("/offline.json")
def offline_list() -> Response:
    """Lists what a phone must cache to start and play a game with no connection."""
    endpoints = ("home.show", "new_game.form", "offline.show")
    names = [name for name in files() if name.startswith(_NEEDED_OFFLINE)]
    return jsonify(
        pages=[url_for(endpoint) for endpoint in endpoints],
        files=[url_for("static", filename=name) for name in names],
    )


@pages.get("/manifest.json")
def manifest() -> Response:
    icon = url_for("static", filename="icon.png")
    return jsonify(
        name="Hand and Foot Scorekeeper",
        short_name="Scorekeeper",
        start_url=url_for("home.show"),
        display="standalone",
        background_color="#f7f1e3",
        theme_color="#17553c",
        icons=[{"src": icon, "sizes": "512x512", "type": "image/png", "purpose": "any maskable"}],
    )
