"""The name that a family's record takes from its players, until the family chooses one."""

import re
from collections.abc import Collection, Mapping, Sequence

from scorekeeper.text.names import MAX_NAME


def record_name(players: Sequence[str]) -> str:
    """What a record is called until the family names it."""
    for name in (f"{', '.join(players[:-1])} and {players[-1]}", f"{players[0]} and family"):
        if len(name) <= MAX_NAME // 2:
            return name
    return "Our family"


def renamed_record(name: str, players: Collection[str], new_names: Mapping[str, str]) -> str:
    """A name that only lists players, as `record_name` makes it, takes their new names. Any other stays."""
    longest_first = sorted({*players, *new_names, "family"}, key=len, reverse=True)
    any_player = "|".join(map(re.escape, longest_first))
    listed = re.findall(f"(?:^|, | and )({any_player})(?=$|, | and )", name)
    if len(listed) < 2 or record_name(listed) != name:
        return name
    renamed = list(dict.fromkeys(new_names.get(player, player) for player in listed))
    return record_name(renamed if len(renamed) > 1 else [*renamed, "family"])
