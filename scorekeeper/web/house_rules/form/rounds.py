"""The editor's fields for the length of the game and the minimums."""

from itertools import pairwise
from typing import Any

from wtforms import FieldList, Form, FormField, HiddenField, RadioField

from scorekeeper.rules.ruleset import MAX_POINTS, MAX_ROUNDS, MAX_TOTAL, Rules
from scorekeeper.web.house_rules.form.fields import Rounds, RuleNumber, need_together, refuse, set_aside, walk

_USUAL_ROUNDS = 4
_USUAL_STEPS = 3
_ENDINGS = {"rounds": "After the last round", "target": "At a target score", "both": "Whichever is first"}


class StepForm(Form):
    start = RuleNumber("From a total of", 1 - MAX_TOTAL, MAX_TOTAL)
    minimum = RuleNumber("Minimum", most=MAX_POINTS)


class RoundsFields(Form):
    """No field holds the number of rounds. It is the number of boxes, so the two cannot disagree."""

    rounds = HiddenField("Rounds")  # only carries errors
    ending = RadioField("The game ends", choices=_ENDINGS)
    target_score = RuleNumber("Target score", 1, MAX_TOTAL)

    minimum_by = RadioField("The minimum to open goes", choices={"round": "By round", "score": "By score"})
    minimum_meld = Rounds("Minimum to open", MAX_POINTS)
    minimum_meld_step = RuleNumber(
        "Each later round adds",
        most=MAX_POINTS,
        required=False,
        description="Counted from the last box filled in. Leave empty to repeat that minimum.",
    )
    lowest_minimum = RuleNumber(
        "Lowest minimum", most=MAX_POINTS, description="For any total below the steps."
    )
    lowest_start = RuleNumber(
        "", -MAX_TOTAL, MAX_TOTAL, required=False
    )  # changes no minimum, so it is hidden
    steps = FieldList(FormField(StepForm), min_entries=_USUAL_STEPS, max_entries=MAX_ROUNDS - 1)

    @property
    def round_count(self) -> int:
        return len(self.minimum_meld)

    @property
    def by_score(self) -> bool:
        return bool(self.minimum_by.data == "score")

    def remove_round(self) -> None:
        last = self.round_count
        for boxes in self._by_round():
            if len(boxes) == last > 1:
                boxes.pop_entry()

    def lay_out_rounds(self) -> None:
        """Every value that can go by round gets a box for each."""
        for boxes in self._by_round():
            while len(boxes) < self.round_count:
                boxes.append_entry()
            for number, box in enumerate(boxes, 1):
                box.label.text = f"Round {number}"

    def prepare_rounds(self) -> None:
        """Says which boxes the choices call for, before they are checked."""
        self.minimum_meld[0].required = True
        for step in self.steps:
            need_together(step.form.start, step.form.minimum)
        if self.ending.data == "rounds":
            set_aside(self.target_score)
        if self.ending.data != "target":
            set_aside(self.minimum_meld_step)
        if self.by_score:
            set_aside(self.minimum_meld, self.minimum_meld_step)
        else:
            set_aside(self.lowest_minimum, self.steps)

    def check_steps(self) -> None:
        for low, high in pairwise(self.filled_steps):
            if high.start.number is not None and high.start.amount <= low.start.amount:
                refuse(high.start, "Each step must start at a higher total than the one before.")

    @property
    def filled_steps(self) -> list[StepForm]:
        return [step.form for step in self.steps if step.form.start.filled]

    def rounds_values(self) -> dict[str, Any]:
        return {
            "rounds": None if self.ending.data == "target" else self.round_count,
            "target_score": self.target_score.number,
            "minimum_meld": self.minimum_meld.numbers or None,
            "minimum_meld_step": self.minimum_meld_step.amount,
            "minimum_meld_by_score": self._minimums_by_score() if self.by_score else None,
        }

    def _minimums_by_score(self) -> list[tuple[int, int]]:
        steps = [(step.start.amount, step.minimum.amount) for step in self.filled_steps]
        # The lowest minimum starts below every step, so “15 below zero” needs no minus sign.
        start = min([self.lowest_start.amount, *(start - 1 for start, _ in steps)])
        return [(start, self.lowest_minimum.amount), *steps]

    def _by_round(self) -> list[Rounds]:
        return [field for field in walk(self) if isinstance(field, Rounds)]


def rounds_data(rules: Rules) -> dict[str, Any]:
    """What fills these fields."""
    count = rules.rounds or _rounds_with_values(rules)
    minimums = [*(rules.minimum_meld or ()), *[None] * count]
    (start, lowest), *steps = rules.minimum_meld_by_score or ((0, rules.minimum(1)),)
    return {
        "ending": "target" if not rules.rounds else "both" if rules.target_score else "rounds",
        "target_score": rules.target_score,
        "minimum_by": "score" if rules.minimum_meld_by_score else "round",
        "minimum_meld": minimums[:count],
        "minimum_meld_step": rules.minimum_meld_step or None,
        "lowest_start": start,
        "lowest_minimum": lowest,
        "steps": [{"start": start, "minimum": minimum} for start, minimum in steps],
    }


def _rounds_with_values(rules: Rules) -> int:
    lengths = [_USUAL_ROUNDS, len(rules.minimum_meld or ()), len(rules.draw_count)]
    for line in rules.lines.values():
        lengths += [len(line.points), len(line.to_go_out)]
    return max(lengths)
