"""The editor's fields for the length of the game and the minimums."""

from itertools import pairwise
from typing import Any

from wtforms import FieldList, Form, FormField, HiddenField, RadioField

from scorekeeper.rules.ruleset import MAX_POINTS, MAX_ROUNDS, MAX_TOTAL, Rules
from scorekeeper.web.house_rules.form.fields import (
    PerRoundField,
    RuleNumber,
    add_error,
    mark_unused,
    require_together,
    walk,
)

_USUAL_ROUNDS = 4
_USUAL_STEPS = 3
_ENDINGS = {"rounds": "After the last round", "target": "At a target score", "both": "Whichever comes first"}


class StepForm(Form):
    start = RuleNumber("From a total of", 1 - MAX_TOTAL, MAX_TOTAL)
    minimum = RuleNumber("Minimum", maximum=MAX_POINTS)


class RoundsFields(Form):
    """The fields for how the game ends and for the minimums to open.

    No field holds the number of rounds. It is the number of boxes, so the two cannot disagree.
    """

    rounds = HiddenField("Rounds")  # only carries errors
    ending = RadioField("When does the game end?", choices=_ENDINGS)
    target_score = RuleNumber("Target score", 1, MAX_TOTAL)

    minimum_by = RadioField(
        "How does the minimum to open go up?", choices={"round": "By round", "score": "By score"}
    )
    minimum_meld = PerRoundField("Minimum to open", MAX_POINTS)
    minimum_meld_step = RuleNumber(
        "Each later round adds",
        maximum=MAX_POINTS,
        required=False,
        description="Counted from the last box filled in. Leave empty to repeat that minimum.",
    )
    lowest_minimum = RuleNumber(
        "Lowest minimum", maximum=MAX_POINTS, description="For any total below the steps."
    )
    # The total at which the lowest minimum starts. It changes no minimum, so it is hidden.
    lowest_start = RuleNumber("", -MAX_TOTAL, MAX_TOTAL, required=False)
    steps = FieldList(FormField(StepForm), min_entries=_USUAL_STEPS, max_entries=MAX_ROUNDS - 1)

    @property
    def round_count(self) -> int:
        return len(self.minimum_meld)

    @property
    def by_score(self) -> bool:
        return bool(self.minimum_by.data == "score")

    def remove_round(self) -> None:
        last_round = self.round_count
        if last_round <= 1:
            return
        for boxes in self._per_round_fields():
            if len(boxes) == last_round:
                boxes.pop_entry()

    def add_round_boxes(self) -> None:
        """Gives every per-round field a labelled box for each round."""
        for boxes in self._per_round_fields():
            while len(boxes) < self.round_count:
                boxes.append_entry()
            for number, box in enumerate(boxes, 1):
                box.label.text = f"Round {number}"

    def prepare_rounds(self) -> None:
        """Marks which boxes the selected options require or leave unused, before validation."""
        self.minimum_meld[0].required = True
        for step in self.steps:
            require_together(step.form.start, step.form.minimum)
        if self.ending.data == "rounds":
            mark_unused(self.target_score)
        if self.ending.data != "target":
            mark_unused(self.minimum_meld_step)
        if self.by_score:
            mark_unused(self.minimum_meld, self.minimum_meld_step)
        else:
            mark_unused(self.lowest_minimum, self.steps)

    def check_steps(self) -> None:
        for low, high in pairwise(self.filled_steps):
            if high.start.number is not None and high.start.amount <= low.start.amount:
                add_error(high.start, "Each step must start at a higher total than the one before.")

    @property
    def filled_steps(self) -> list[StepForm]:
        return [step.form for step in self.steps if step.form.start.filled]

    def rounds_values(self) -> dict[str, Any]:
        """Returns the part of the rules document for the rounds and minimums."""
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
        lowest_start = self.lowest_start.amount
        for start, _ in steps:
            lowest_start = min(lowest_start, start - 1)
        return [(lowest_start, self.lowest_minimum.amount), *steps]

    def _per_round_fields(self) -> list[PerRoundField]:
        return [field for field in walk(self) if isinstance(field, PerRoundField)]


def rounds_data(rules: Rules) -> dict[str, Any]:
    """Returns the form data that shows these rules in RoundsFields."""
    count = rules.rounds or _rounds_with_values(rules)
    empty_boxes = [None] * count
    minimums = [*(rules.minimum_meld or ()), *empty_boxes]
    minimums_by_score = rules.minimum_meld_by_score or ((0, rules.minimum(1)),)
    lowest_start, lowest_minimum = minimums_by_score[0]
    steps = minimums_by_score[1:]
    return {
        "ending": _ending_of(rules),
        "target_score": rules.target_score,
        "minimum_by": "score" if rules.minimum_meld_by_score else "round",
        "minimum_meld": minimums[:count],
        "minimum_meld_step": rules.minimum_meld_step or None,
        "lowest_start": lowest_start,
        "lowest_minimum": lowest_minimum,
        "steps": [{"start": start, "minimum": minimum} for start, minimum in steps],
    }


def _ending_of(rules: Rules) -> str:
    if not rules.rounds:
        return "target"
    return "both" if rules.target_score else "rounds"


def _rounds_with_values(rules: Rules) -> int:
    """Returns how many rounds need a box in a game that is played to a target."""
    lengths = [_USUAL_ROUNDS, len(rules.minimum_meld or ()), len(rules.draw_count)]
    for line in rules.lines.values():
        lengths += [len(line.points), len(line.to_go_out)]
    return max(lengths)
