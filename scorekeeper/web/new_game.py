"""Starting a game."""

from flask import Blueprint, render_template_string

pages = Blueprint("new_game", __name__)


@pages.get("/games/new")
def form() -> str:
    return render_template_string('{% from "fields.html" import csrf %}{{ csrf() }}')
