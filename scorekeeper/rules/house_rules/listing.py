"""Labels the rule sets in a list to choose from, and finds a game's rules among them."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from scorekeeper.rules.house_rules.differences import compare_all
from scorekeeper.rules.house_rules.switch import rules_for_next_game
from scorekeeper.rules.house_rules.unused import as_played
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.ruleset import Rules
from scorekeeper.text.names import name_key

_MAX_VALUE_LENGTH = 60  # characters; notes can run to pages


def unique_labels(offered: Mapping[str, Rules]) -> dict[str, str]:
    """Returns a label for each rule set, by key.

    House rules that share a name also say what sets them apart.
    """
    # A preset's name is taken even in a list that leaves the presets out.
    everything = {key: preset.rules for key, preset in PRESETS.items()} | dict(offered)
    namesakes = defaultdict(list)
    for key, rules in everything.items():
        namesakes[name_key(rules.name)].append(key)

    labels = {}
    for keys in namesakes.values():
        all_details = _distinguishing_details([everything[key] for key in keys])
        seen: Counter[tuple[str, ...]] = Counter()
        for key, details in zip(keys, all_details, strict=True):
            words = [] if key in PRESETS else details
            seen[tuple(words)] += 1
            copy_number = seen[tuple(words)]
            if copy_number > 1:
                words = [*words, f"copy {copy_number}"]
            name = everything[key].name
            labels[key] = f"{name} ({'; '.join(words)})" if words else name
    return {key: labels[key] for key in offered}


def find_rules_key(rules: Rules, offered: Mapping[str, Rules]) -> str | None:
    """Returns the key of the offered rules that play as these do, ignoring lines that a game keeps at 0
    points.
    """
    wanted = as_played(rules_for_next_game(rules))
    for key, candidate in offered.items():
        if as_played(rules_for_next_game(candidate)) == wanted:
            return key
    return None


def _distinguishing_details(namesakes: Sequence[Rules]) -> list[list[str]]:
    """Returns, for each of the rule sets that share a name, the first values that tell it from all the
    others.
    """
    if len(namesakes) == 1:
        return [[]]
    # Names that differ in a capital or a space look alike, so they tell nothing apart.
    comparisons = compare_all([rules.model_copy(update={"name": ""}) for rules in namesakes])
    all_details = []
    for index in range(len(namesakes)):
        alike = list(range(len(namesakes)))
        details = []
        for rule in comparisons:
            value = rule.values[index]
            still_alike = [other for other in alike if rule.values[other] == value]
            if still_alike != alike:
                details.append(f"{rule.label}: {_truncate(value)}")
                alike = still_alike
        all_details.append(details)
    return all_details


def _truncate(value: str) -> str:
    value = " ".join(value.split())
    return value if len(value) <= _MAX_VALUE_LENGTH else f"{value[:_MAX_VALUE_LENGTH]}…"
