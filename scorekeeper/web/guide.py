"""The rules lookup: its pages, the game page's Rules tab, its API and the rules card."""

from dataclasses import dataclass

from flask import Blueprint, Response, jsonify, render_template, request, url_for

from scorekeeper.guide.answers import COMMON_RULINGS, make_answer, make_topics, plain_text
from scorekeeper.guide.context import RulingContext, context_of_game
from scorekeeper.guide.lookup import MAX_QUESTION, look_up
from scorekeeper.guide.rules_card import make_rules_card
from scorekeeper.store.games.game import StoredGame, find_game
from scorekeeper.store.house_rules import find_rules
from scorekeeper.web.printing import one_page_response

pages = Blueprint("guide", __name__)
api = Blueprint("guide_api", __name__)


@dataclass(frozen=True)
class Guide:
    """The rules of a game or of a saved rule set, with the addresses of their pages."""

    context: RulingContext
    key: str
    page_url: str
    answers_url: str
    card_url: str
    pdf_url: str
    lesson_url: str
    notes_url: str | None  # None when this link cannot change the rules
    meld_tab_url: str | None = None  # only a game has one


def guide_for_rules(key: str) -> Guide:
    return Guide(
        RulingContext(find_rules(key)),
        key,
        page_url=url_for("guide.show", key=key),
        answers_url=url_for("guide.answers_for_rules", key=key),
        card_url=url_for("guide.card_page_for_rules", key=key),
        pdf_url=url_for("guide.card_pdf_for_rules", key=key),
        lesson_url=url_for("lesson.page_for_rules", key=key),
        notes_url=url_for("house_rules.edit", key=key, _anchor="notes"),
    )


def guide_for_game(stored: StoredGame) -> Guide:
    key = stored.key
    can_change = stored.can_score and not stored.seated_by_league
    return Guide(
        context_of_game(stored.game),
        key,
        page_url=url_for("guide.in_game", key=key),
        answers_url=url_for("guide.answers", key=key),
        card_url=url_for("guide.card_page", key=key),
        pdf_url=url_for("guide.card_pdf", key=key),
        lesson_url=url_for("lesson.page", key=key),
        notes_url=url_for("game_rules.edit", key=key, _anchor="notes") if can_change else None,
        meld_tab_url=url_for("game.show", key=key, view="meld"),
    )


@pages.get("/rules/<key:key>")
def show(key: str) -> str:
    return _render_rulings("guide/page.html", guide_for_rules(key), _question())


@pages.get("/games/<key:key>/rules")
def in_game(key: str) -> str:
    return _render_rulings("guide/page.html", guide_for_game(find_game(key)), _question())


@pages.get("/games/<key:key>/rules-tab")
def tab(key: str) -> str:
    return _render_rulings("guide/tab.html", guide_for_game(find_game(key)))


@pages.get("/rules/<key:key>/answers")
def answers_for_rules(key: str) -> str:
    return _render_answers(guide_for_rules(key))


@pages.get("/games/<key:key>/rules/answers")
def answers(key: str) -> str:
    return _render_answers(guide_for_game(find_game(key)))


@pages.get("/rules/<key:key>/card")
def card_page_for_rules(key: str) -> str:
    return _render_card(guide_for_rules(key))


@pages.get("/games/<key:key>/rules/card")
def card_page(key: str) -> str:
    return _render_card(guide_for_game(find_game(key)))


@pages.get("/rules/<key:key>/rules.pdf")
def card_pdf_for_rules(key: str) -> Response:
    return _card_pdf_response(RulingContext(find_rules(key)))


@pages.get("/games/<key:key>/rules.pdf")
def card_pdf(key: str) -> Response:
    return _card_pdf_response(context_of_game(find_game(key).game))


@api.get("/games/<key:key>/lookup")
def lookup(key: str) -> Response:
    result = look_up(context_of_game(find_game(key).game), _question())
    items = []
    for answer in result.answers:
        items.append(
            {
                "ruling": answer.ruling,
                "question": answer.question,
                "topic": answer.topic.id,
                "title": answer.topic.title,
                "text": plain_text(result.context, answer),
                "verdict": answer.decision.verdict.lower() or None,
            }
        )
    if items and not result.is_sure:
        return jsonify(answers=items, unsure=True)
    return jsonify(answers=items)


def _question() -> str:
    return request.args.get("q", "").strip()


def _render_rulings(template: str, guide: Guide, question: str = "") -> str:
    return render_template(
        template,
        guide=guide,
        question=question,
        max_question_length=MAX_QUESTION,
        found=look_up(guide.context, question) if question else None,
        common=[make_answer(guide.context, ruling) for ruling in COMMON_RULINGS],
        topics=make_topics(guide.context),
    )


def _render_answers(guide: Guide) -> str:
    return render_template("guide/answers.html", guide=guide, found=look_up(guide.context, _question()))


def _render_card(guide: Guide) -> str:
    return render_template("guide/card.html", guide=guide, card=make_rules_card(guide.context))


def _card_pdf_response(context: RulingContext) -> Response:
    html = render_template("pdf/rules_card.html", rules=context.rules, card=make_rules_card(context))
    return one_page_response(f"{context.rules.name} rules", html)
