"""Words the line that each closed fold of the editor shows.

It reads the boxes as typed, not a rule set, because a form with a mistake in it has none.
"""

from itertools import groupby

from wtforms import RadioField, SelectField

from scorekeeper.text.phrases import pluralise
from scorekeeper.web.house_rules.form.fields import PerRoundField, RuleNumber
from scorekeeper.web.house_rules.form.lines import LineForm, SignedForm
from scorekeeper.web.house_rules.form.rules_form import RulesForm

_MAX_NOTES_SHOWN = 60  # characters
_SIGN_BY_KIND = {"book": "", "bonus": "+", "penalty": "−"}


def summarise(form: RulesForm) -> dict[str, list[str]]:
    """Returns the phrases of each fold's line, by its subject. The form's labels and choices must be set."""
    return {
        "deal": _deal(form),
        "rounds": [_length(form), *_minimums(form)],
        "books": _lines(form, "books"),
        "threes": _lines(form, "threes"),
        "others": _lines(form, "others"),
        "cards": _cards(form),
        "melds": _melds(form),
        "turn": _turn(form),
        "notes": _notes(form),
    }


def _typed(box: RuleNumber) -> str:
    return box.text or "?"


def _by_round(boxes: PerRoundField) -> str:
    """Returns “100”, or “100 / 100 / 300” if later rounds differ."""
    texts = [_typed(boxes[0])]
    for box in boxes.entries[1:]:
        texts.append(box.text or texts[-1])
    return " / ".join(texts) if len(set(texts)) > 1 else texts[0]


def _chosen(field: RadioField | SelectField) -> str:
    return next((str(option.label.text) for option in field if option.checked), "?")


def _deal(form: RulesForm) -> list[str]:
    knee = f", {form.knee_size.text} in the knee" if form.knee_size.filled else ""
    parts = [f"{_typed(form.hand_size)} cards in the hand{knee} and {_typed(form.foot_size)} in the foot"]
    parts.append(_chosen(form.decks).replace("One per", "One deck per"))
    for table in form.filled_tables:
        parts.append(f"Another deal from {table.players.text} players")
    return parts


def _length(form: RulesForm) -> str:
    rounds = pluralise(form.round_count, "round")
    if form.ending.data == "rounds":
        return rounds
    target = f"to {_typed(form.target_score)} points"
    return f"Play {target}" if form.ending.data == "target" else f"{rounds}, or {target}"


def _minimums(form: RulesForm) -> list[str]:
    if form.by_score:
        steps = [f"{_typed(step.minimum)} from {step.start.text}" for step in form.filled_steps]
        return [f"Open with {_typed(form.lowest_minimum)}", *steps]
    if form.ending.data == "target" and form.minimum_meld_step.filled:
        ladder = " / ".join(box.text for box in form.minimum_meld if box.filled)
        return [f"Open with {ladder}, then {form.minimum_meld_step.text} more each round"]
    return [f"Open with {_by_round(form.minimum_meld)}"]


def _lines(form: RulesForm, section: str) -> list[str]:
    parts = []
    for entry in form.lines_in(section):
        if not entry.form.removed.data:
            parts.append(_line(entry.form))
        elif entry.form.is_red_threes_bonus:
            parts.append("Red threes only hurt")
    return parts


def _line(line: LineForm) -> str:
    """Returns “Clean books 500 (2 to go out)”, with everything else that changes what the line scores."""
    points = _by_round(line.points)
    sign = "" if points == "0" else _SIGN_BY_KIND[line.kind.data or ""]
    details = []
    if any(box.amount for box in line.to_go_out):
        details.append(f"{_by_round(line.to_go_out)} to go out")
    for extra in line.extras:
        if extra.form.count.filled:
            details.append(f"{_signed(extra.form)} for having {extra.form.count.text}")
    without = line.without.form
    if without.line.data:
        details.append(f"{_signed(without)} each without “{_chosen(without.line)}”")
    text = f"{line.heading} {sign}{points}"
    return f"{text} ({'; '.join(details)})" if details else text


def _signed(points: SignedForm) -> str:
    return f"{'−' if points.sign.data == 'minus' else '+'}{_typed(points.points)}"


def _cards(form: RulesForm) -> list[str]:
    parts = []
    for value, boxes in groupby(form.card_values, _typed):
        cards = [box.label.text for box in boxes]
        if len(cards) == 1:
            parts.append(f"{cards[0]} counts {value}")
        else:
            parts.append(f"{cards[0]} {'and' if len(cards) == 2 else 'to'} {cards[-1]} count {value}")
    return parts


def _melds(form: RulesForm) -> list[str]:
    return [_chosen(form.max_wilds), f"Melds of only wilds are {_chosen(form.wild_melds).lower()}"]


def _turn(form: RulesForm) -> list[str]:
    taken = f"{form.discards_taken.text} from the" if form.discards_taken.filled else "the whole"
    return [
        f"Draw {_by_round(form.draw_count)}, or take {taken} discard pile",
        _chosen(form.last_card).replace("It ", "Your last card "),
    ]


def _notes(form: RulesForm) -> list[str]:
    notes = " ".join((form.notes.data or "").split())
    if len(notes) > _MAX_NOTES_SHOWN:
        return [f"{notes[:_MAX_NOTES_SHOWN]}…"]
    return [notes] if notes else []
