"""The lesson for a beginner: the choice of rules, its page and its card."""

from flask import Blueprint, Response, render_template

from scorekeeper.guide.context import RulingContext, context_of_game
from scorekeeper.guide.lesson.counted_round import count_a_round
from scorekeeper.guide.lesson.steps import make_lesson
from scorekeeper.rules.house_rules.listing import unique_labels
from scorekeeper.rules.presets import PRESETS
from scorekeeper.store.games.game import find_game
from scorekeeper.store.house_rules import find_rules
from scorekeeper.web.guide import Guide, guide_for_game, guide_for_rules
from scorekeeper.web.house_rules.editing import rules_on_device
from scorekeeper.web.printing import one_page_response

pages = Blueprint("lesson", __name__)


@pages.get("/learn")
def choose() -> str:
    return render_template(
        "guide/lesson_choice.html", saved=unique_labels(rules_on_device()), presets=PRESETS
    )


@pages.get("/rules/<key:key>/learn")
def page_for_rules(key: str) -> str:
    return _render_page(guide_for_rules(key))


@pages.get("/games/<key:key>/rules/learn")
def page(key: str) -> str:
    return _render_page(guide_for_game(find_game(key)))


@pages.get("/rules/<key:key>/learn.pdf")
def pdf_for_rules(key: str) -> Response:
    return _pdf_response(RulingContext(find_rules(key)))


@pages.get("/games/<key:key>/rules/learn.pdf")
def pdf(key: str) -> Response:
    return _pdf_response(context_of_game(find_game(key).game))


def _render_page(guide: Guide) -> str:
    lesson = make_lesson(guide.context, on_paper=False)
    return render_template(
        "guide/lesson.html", guide=guide, lesson=lesson, counted=count_a_round(guide.context)
    )


def _pdf_response(context: RulingContext) -> Response:
    lesson = make_lesson(context, on_paper=True)
    html = render_template("pdf/lesson_card.html", rules=context.rules, lesson=lesson)
    return one_page_response(f"Learn to play: {context.rules.name}", html)
