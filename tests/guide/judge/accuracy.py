"""Lists the questions with no verdict or a wrong one, then counts: python -m tests.guide.judge.accuracy"""

from scorekeeper.guide.context import context_of_game
from scorekeeper.guide.lookup import look_up
from scorekeeper.rules.game import Game, Record, Side
from scorekeeper.rules.house_rules.document import parse_rules
from tests.helpers.samples import cases

SETS = ("samples", "unseen", "varied", "traps")


def table(rules, round_number=1, totals=(0, 0)):
    """A game in this round, whose sides have these totals."""
    records = {}
    for played in range(1, round_number):
        for side, total in enumerate(totals):
            records[played, side] = Record(1, {"total": total if played == 1 else 0})
    return context_of_game(Game(parse_rules(rules), (Side("Us"), Side("Them")), records))


def measure(name):
    """Returns the questions that got the right verdict, none, or a wrong one."""
    results = {"right": [], "none": [], "wrong": []}
    for case in cases(f"verdicts/{name}"):
        answers = look_up(table(case["variant"], case["round"]), case["q"]).answers
        verdict = answers[0].decision.verdict.lower() if answers else ""
        if not verdict:
            results["none"].append(case["q"])
        else:
            results["right" if verdict == case["verdict"] else "wrong"].append(case["q"])
    return results


if __name__ == "__main__":
    for name in SETS:
        results = measure(name)
        print(*(f"None: {question}" for question in results["none"]), sep="\n")
        print(*(f"Wrong: {question}" for question in results["wrong"]), sep="\n")
        print(name, {result: len(questions) for result, questions in results.items()}, "\n")
