"""The page that lists a game's changes, and undoes them."""

from dataclasses import dataclass

from flask import Blueprint, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.rules.house_rules.differences import differences
from scorekeeper.rules.ruleset import Rules
from scorekeeper.rules.scoring import score
from scorekeeper.rules.sheet import rows_by_key
from scorekeeper.store.games import history
from scorekeeper.store.games.history import Change, Revised

pages = Blueprint("history", __name__, url_prefix="/games/<key:key>/history")


@dataclass(frozen=True)
class ListedChange:
    """A change as the history page shows it."""

    number: int
    heading: str
    change: Change
    rules: Rules  # the rules in play just after the change
    undone: "ListedChange | None"  # the change that this one took back, if it is an undo


@pages.get("")
def show(key: str) -> str:
    stored, changes = history.find_history(key)
    return render_template(
        "game/history.html",
        stored=stored,
        listed_changes=_list_changes(changes, stored.game.rules),
        superseded=history.superseded_versions(changes),
        changed_lines=_changed_lines,
        score=score,
        differences=differences,
    )


@pages.post("/<int:version>/undo/<int:seen>")
def undo(key: str, version: int, seen: int) -> ResponseReturnValue:
    """Undoes the change that made `version`. `seen` is the game's version when the page was rendered."""
    if history.undo(key, version, seen).deleted:
        return redirect(url_for("game.show", key=key), 303)
    flash("Undone. The undo is listed too, so it can be taken back.")
    return redirect(url_for("history.show", key=key), 303)


def _list_changes(changes: list[Change], current_rules: Rules) -> list[ListedChange]:
    """Gives each change its number, its heading and the rules of its time. The oldest comes first."""
    earlier_rules = [change.before["rules"] for change in changes if "rules" in change.before]
    rules = earlier_rules[0] if earlier_rules else current_rules
    by_version: dict[int | None, ListedChange] = {}
    for number, change in enumerate(changes, 1):
        rules = change.after.get("rules", rules)
        undone = by_version.get(change.undoes)
        heading = f"Undo of change {undone.number}" if undone else _heading(change)
        by_version[change.version] = ListedChange(number, heading, change, rules, undone)
    return list(by_version.values())


def _heading(change: Change) -> str:
    after = change.after
    if change.revised:
        return f"Round {change.revised[0].round} {_round_verb(change.revised)}"
    if "rules" in after:
        return "Rules changed"
    if "seats" in after:
        return "Seats changed by the organizer"
    if "sides" in after:
        return "Names changed"
    if "deleted" in after:
        return "Game deleted" if after["deleted"] else "Game brought back"
    if "rematch" in after:
        return "Rematch started"
    if "links" in after:
        return "Both links replaced" if after["links"] == "both" else "View-only link replaced"
    if after.get("final_totals"):
        return "Final totals entered"
    if after.get("ended_early"):
        return "Game ended early"
    if "ended_early" in after or "final_totals" in after:
        return "Game reopened"
    return "Changed by the organizer"


def _round_verb(sides: list[Revised]) -> str:
    if all(side.after.entry is None for side in sides):
        return "cleared"
    if any(side.before.is_final for side in sides):
        return "corrected"
    if any(side.after.is_final for side in sides):
        return "saved"
    return "noted"


def _changed_lines(rules: Rules, revised: Revised) -> list[tuple[str, int, int]]:
    """Returns the label, the old count and the new count of each line that differs."""
    before, after = revised.before.entry or {}, revised.after.entry or {}
    lines = []
    for key, row in rows_by_key(rules).items():
        if before.get(key, 0) != after.get(key, 0):
            lines.append((row.label, before.get(key, 0), after.get(key, 0)))
    return lines
