"""What a phone needs to put the app on its home screen."""

from flask import Blueprint, Response, jsonify, url_for

from scorekeeper.web.assets import files

pages = Blueprint("install", __name__)


@pages.get("/service-worker.js")
def worker() -> Response:
    """At the root, because a worker serves only the pages below its own address."""
    return Response(files()["js/service-worker.js"], mimetype="text/javascript")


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
