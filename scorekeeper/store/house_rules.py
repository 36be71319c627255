"""Stores house rules under a key, and converts any rules to and from their stored JSON."""

from collections.abc import Sequence
from functools import lru_cache

from sqlalchemy import insert, select

from scorekeeper.errors import NotFound, Problem
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.ruleset import Rules
from scorekeeper.store.database.connection import reading, writing
from scorekeeper.store.keys import new_key
from scorekeeper.store.models import HouseRulesRow


def dump_rules(rules: Rules) -> str:
    return rules.model_dump_json(exclude_defaults=True)


@lru_cache(maxsize=256)
def load_rules(text: str) -> Rules:
    return Rules.model_validate_json(text)


def save_house_rules(rules: Rules) -> str:
    """Stores the rules under a new key, and returns the key."""
    key = new_key()
    with writing() as connection:
        connection.execute(insert(HouseRulesRow).values(key=key, rules=dump_rules(rules)))
    return key


def shareable_rules_key(rules: Rules) -> str:
    """Returns a key that `find_rules` turns into these rules, and saves them if none does yet.

    Saved rules never change and are never removed, so the key may be anybody's, and go to anybody.
    """
    for key, preset in PRESETS.items():
        if preset.rules == rules:
            return key
    same = select(HouseRulesRow.key).where(HouseRulesRow.rules == dump_rules(rules))
    with reading() as connection:
        saved_key = connection.scalar(same.order_by(HouseRulesRow.key).limit(1))
    return saved_key or save_house_rules(rules)


def list_house_rules(keys: Sequence[str]) -> dict[str, Rules]:
    """Returns the rules saved under these keys, in the keys' order. An unknown key is left out."""
    with reading() as connection:
        rows = connection.execute(select(HouseRulesRow).where(HouseRulesRow.key.in_(keys)))
        texts = {row.key: row.rules for row in rows}
    return {key: load_rules(texts[key]) for key in keys if key in texts}


def list_all_house_rules() -> list[tuple[str, str]]:
    """Returns the name and key of all saved rules, sorted by name, for whoever runs the server."""
    with reading() as connection:
        rows = connection.execute(select(HouseRulesRow)).all()
    return sorted((load_rules(row.rules).name, row.key) for row in rows)


def find_rules(key: str) -> Rules:
    """Returns the preset with this id, or the house rules saved under this key. Raises NotFound."""
    if key in PRESETS:
        return PRESETS[key].rules
    if key.isalnum():
        saved = list_house_rules([key])
        if key in saved:
            return saved[key]
    raise NotFound(Problem("rules", "There are no rules at this link."))
