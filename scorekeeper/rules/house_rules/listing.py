"""The rule sets in a list to choose from: telling them apart, and finding a game's among them."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from scorekeeper.rules.house_rules.differences import compare_all
from scorekeeper.rules.house_rules.switch import rules_for_next_game
from scorekeeper.rules.house_rules.unused import as_played
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.ruleset import Rules
from scorekeeper.text.names import name_key

_LONGEST_VALUE = 60  # characters; notes can run to pages


def unique_labels(offered: Mapping[str, Rules]) -> dict[str, str]:
    """By key, each one's name. House rules that share a name also say what sets them apart."""
    # A preset's name is taken even in a list that leaves the presets out.
    everything = {key: preset.rules for key, preset in PRESETS.items()} | dict(offered)
    namesakes = defaultdict(list)
    for key, rules in everything.items():
        namesakes[name_key(rules.name)].append(key)

    found = {}
    for keys in namesakes.values():
        marks = _marks([everything[key] for key in keys])
        seen: Counter[str] = Counter()
        for key, mark in zip(keys, marks, strict=True):
            words = [] if key in PRESETS else mark
            seen[str(words)] += 1
            if seen[str(words)] > 1:
                words = [*words, f"copy {seen[str(words)]}"]
            name = everything[key].name
            found[key] = f"{name} ({'; '.join(words)})" if words else name
    return {key: found[key] for key in offered}


def find_rules_key(rules: Rules, offered: Mapping[str, Rules]) -> str | None:
    """The key of the same rules as a game's, whatever lines the game keeps at 0 points."""
    wanted = as_played(rules_for_next_game(rules))
    for key, other in offered.items():
        if as_played(rules_for_next_game(other)) == wanted:
            return key
    return None


def _marks(namesakes: Sequence[Rules]) -> list[list[str]]:
    """For each, its value of the first rules that between them tell it from all the others."""
    if len(namesakes) == 1:
        return [[]]
    # Names that differ in a capital or a space look alike, so they are no mark.
    comparisons = compare_all([rules.model_copy(update={"name": ""}) for rules in namesakes])
    marks = []
    for place in range(len(namesakes)):
        alike = list(range(len(namesakes)))
        mark = []
        for rule in comparisons:
            value = rule.values[place]
            still_alike = [other for other in alike if rule.values[other] == value]
            if still_alike != alike:
                mark.append(f"{rule.label}: {_shortened(value)}")
                alike = still_alike
        marks.append(mark)
    return marks


def _shortened(value: str) -> str:
    value = " ".join(value.split())
    return value if len(value) <= _LONGEST_VALUE else f"{value[:_LONGEST_VALUE]}…"
