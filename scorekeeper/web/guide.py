"""The rules lookup: its pages, its API and the rules card."""

from flask import Blueprint, Response, jsonify, render_template, request

from scorekeeper.rules.guide.card import minimums, sections
from scorekeeper.rules.guide.search import MAX_QUESTION, look_up
from scorekeeper.rules.guide.table import Table, table_of
from scorekeeper.rules.guide.topics import write_topics
from scorekeeper.rules.sheet import card_groups
from scorekeeper.store.games import find_game
from scorekeeper.store.house_rules import find_rules
from scorekeeper.web.drawn import drawn
from scorekeeper.web.printing import pdf_response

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
    stored = find_game(key)
    return drawn(
        ("topics", key, stored.version),
        lambda: render_template("guide/topics.html", topics=write_topics(table_of(stored.game))),
    )


@pages.get("/games/<key:key>/rules.pdf")
def card(key: str) -> Response:
    game = find_game(key).game
    return _card(Table(game.rules, game))


@pages.get("/rules/<key:key>/rules.pdf")
def card_for_rules(key: str) -> Response:
    return _card(Table(find_rules(key)))


@api.get("/games/<key:key>/lookup")
def lookup(key: str) -> Response:
    answers = look_up(_game_table(key), request.args.get("q", ""))
    return jsonify(
        answers=[{"topic": topic.id, "title": topic.title, "text": topic.text} for topic in answers]
    )


def _game_table(key: str) -> Table:
    return table_of(find_game(key).game)


def _card(table: Table) -> Response:
    html = render_template(
        "pdf/rules_card.html",
        rules=table.rules,
        minimums=minimums(table),
        card_groups=card_groups(table.rules),
        sections=sections(table),
    )
    return pdf_response(f"{table.rules.name} rules", html, "css/rules-card.css")


def _page(table: Table, key: str) -> str:
    question = request.args.get("q", "").strip()
    answers = look_up(table, question)
    return render_template(
        "guide/page.html",
        table=table,
        key=key,
        question=question,
        longest=MAX_QUESTION,
        answers=answers,
        topics=write_topics(table),
    )
