"""The rules lookup: its pages, its API and the rules card."""

from flask import Blueprint, Response, jsonify, render_template, request

from scorekeeper.rules.guide.search import look_up
from scorekeeper.rules.guide.table import Table, table_of
from scorekeeper.rules.guide.topics import write_topics
from scorekeeper.store.games import find_game
from scorekeeper.store.house_rules import find_rules

pages = Blueprint("guide", __name__)
api = Blueprint("guide_api", __name__)


@pages.get("/rules/<key:key>")
def show(key: str) -> str:
    return _page(Table(find_rules(key)), key)


@pages.get("/games/<key:key>/rules")
def in_game(key: str) -> str:
    return _page(_game_table(key), key)


@pages.get("/games/<key:key>/rules/topics")
def topics(key: str) -> str:
    return render_template("guide/topics.html", topics=write_topics(_game_table(key)))


@pages.get("/games/<key:key>/rules.pdf")
def card(key: str) -> str:
    return _page(_game_table(key), key)


@api.get("/games/<key:key>/lookup")
def lookup(key: str) -> Response:
    answers = look_up(_game_table(key), request.args.get("q", ""))
    return jsonify(
        answers=[{"topic": topic.id, "title": topic.title, "text": topic.text} for topic in answers]
    )


def _game_table(key: str) -> Table:
    return table_of(find_game(key).game)


def _page(table: Table, key: str) -> str:
    question = request.args.get("q", "").strip()
    answers = look_up(table, question)
    return render_template(
        "guide/page.html",
        table=table,
        key=key,
        question=question,
        answers=answers,
        topics=write_topics(table),
    )
