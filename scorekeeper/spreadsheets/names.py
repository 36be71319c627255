"""Works out who a cell names: one player or several, and whether a new name is a known one misspelt."""

import re
from collections.abc import Collection, Iterable, Mapping
from itertools import chain
from typing import Literal, NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from scorekeeper.league.roster import MAX_ROSTER, Roster
from scorekeeper.spreadsheets.choices import Certainty, Question, sure_if
from scorekeeper.spreadsheets.files.grid import quoted
from scorekeeper.text.names import name_key

COMMA = re.compile(r",(?! *(?:Jr|Sr|II|III|IV|MD|PhD|Esq)\b)", re.IGNORECASE)

_JOINER = re.compile(r" w/|[&+/]| and ", re.IGNORECASE)
_COMMA_OR_BREAK = re.compile(rf"{COMMA.pattern}|[\r\n]+| [-–] ", re.IGNORECASE)
_MAX_QUESTIONS = 30  # about lookalike names

# What the kind of file, or a heading, says that each cell holds.
CellsHold = Literal["players", "teams", "either"]


class Names(NamedTuple):
    players: dict[str, list[str]]  # by cell
    questions: list[Question]


def split_cells(cells: Collection[str], roster: Roster, answers: Mapping[str, str], hold: CellsHold) -> Names:
    """Splits cells such as “Ann & Bo”, “Bob & Sue Miller” and “Ann, Bo”, and asks about each kind."""
    players, questions = {cell: [cell] for cell in cells}, []
    if joined := _splittable(cells, _JOINER, roster):
        is_usual = hold == "teams" or _are_known(joined, cells, roster) or 2 * len(joined) > len(cells)
        are_partners, is_sure = is_usual or hold == "either", is_usual or hold == "players"
        questions.append(_ask_to_split("joined", joined, are_partners, is_sure).answered_from(answers))
        if questions[-1].answer == "several":
            couples = _share_surnames(joined, roster, answers)
            players |= couples.players
            questions += couples.questions

    # In “Lee, Ann & Wu, Bo”, the commas are inside the names.
    teams = [team for team in players.values() if len(team) == 1 or not all("," in name for name in team)]
    if found := _splittable(chain(*teams), _COMMA_OR_BREAK, roster):
        are_people = all(" " in name for name in chain(*found.values())) or _are_known(found, cells, roster)
        are_partners = hold == "teams" or (hold == "either" and are_people)
        question = _ask_to_split("commas", found, are_partners, is_sure=not are_partners)
        questions.append(question.answered_from(answers))
        if questions[-1].answer == "several":
            for cell, team in players.items():
                players[cell] = [part for name in team for part in found.get(name, [name])]
    return Names(players, questions)


def _are_known(parts: Mapping[str, list[str]], cells: Collection[str], roster: Roster) -> bool:
    """Whether each part is on the roster, or has a cell to itself."""
    alone = set(map(name_key, cells))
    return all(name_key(name) in alone or roster.once_named(name) for name in chain(*parts.values()))


def _splittable(cells: Iterable[str], between: re.Pattern[str], roster: Roster) -> dict[str, list[str]]:
    """Returns the parts of each cell that has several. “=1+1”, “Bo (w/ stick)” and known players have not."""
    found = {}
    for cell in cells:
        parts = [part.strip() for part in between.split(cell)]
        are_names = all(re.search(r"[^\W\d]", part) and part.count("(") == part.count(")") for part in parts)
        is_one_player = roster.once_named(cell) and not all(map(roster.once_named, parts))
        if len(parts) > 1 and are_names and not is_one_player and not re.search("[<=>]", cell):
            found[cell] = parts
    return found


def _ask_to_split(key: str, found: Mapping[str, list[str]], are_partners: bool, is_sure: bool) -> Question:
    text, options = f"Who is {quoted(next(iter(found)))}?", {"several": "Partners", "one": "One player"}
    return Question(key, text, options, "several" if are_partners else "one", sure_if(is_sure))


def _share_surnames(joined: Mapping[str, list[str]], roster: Roster, answers: Mapping[str, str]) -> Names:
    """Asks about the couples of whom only one has a surname, unless the roster knows them."""
    players, unknown = dict(joined), {}
    for cell, names in joined.items():
        shared = _with_shared_surname(names)
        if all(map(roster.once_named, shared)):
            players[cell] = shared
        elif shared != names and not all(map(roster.once_named, names)):
            unknown[cell] = shared
    if not unknown:
        return Names(players, [])
    cell = next(iter(unknown))
    options = {"yes": f"Yes: {' and '.join(unknown[cell])}", "no": f"No: {' and '.join(joined[cell])}"}
    text = f"Do couples such as {quoted(cell)} share a last name?"
    question = Question("surnames", text, options, "yes").answered_from(answers)
    return Names(players | unknown if question.answer == "yes" else players, [question])


def _with_shared_surname(names: list[str]) -> list[str]:
    """Returns both full names for “Bob & Sue Miller” or “Miller, Bob & Sue”, and other names unchanged."""
    first, second, *others = names
    if not others and " " not in second and COMMA.search(first):
        return [first, f"{first.split(',')[0]}, {second}"]
    if not others and " " not in first and " " in second and not COMMA.search(second):
        return [f"{first} {second.split(maxsplit=1)[1]}", second]
    return names


def settle_spellings(
    seen_in: Mapping[str, set[object]], roster: Roster, answers: Mapping[str, str], insist: bool
) -> tuple[dict[str, str], list[Question]]:
    """Maps each name to its best spelling, and asks about a new one that is one letter off another.

    `seen_in` has the games that each name is in: two names in one game are two people. With `insist`, such a
    name that comes only once is unsure, and otherwise likely to be someone else.
    """
    best: dict[str, str] = {}
    games: dict[str, set[object]] = {}
    merit = {name: (_capitalised_words(name), len(seen_in[name])) for name in seen_in}
    for name in sorted(seen_in, key=merit.__getitem__, reverse=True):
        best.setdefault(name_key(name), name)
        games.setdefault(name_key(roster.current_name(name)), set()).update(seen_in[name])

    known = {name_key(player.name): player.name for player in roster.players.values()}
    # Initials and numbers are how people tell namesakes apart, so they are not slips.
    new = [key for key in best if not roster.once_named(key) and not re.search(r"\d|\b\w\.?$", key)]
    questions: list[Question] = []
    for key in sorted(new, key=lambda key: -len(games[key]))[:MAX_ROSTER]:
        bare = re.sub(r" ?\(.*\)|\W+$", "", key)  # “Ann*”, “Bo (sub)”
        slips = process.extract(bare, list(known), scorer=OSA.distance, score_cutoff=int(len(bare) > 4))
        other = next((slip for slip, _, _ in slips if games[key].isdisjoint(games.get(slip, ()))), None)
        if other is None or len(questions) == _MAX_QUESTIONS:
            known[key] = best[key]
            continue
        is_stray = len(games[key]) == 1 and (len(games.get(other, ())) > 1 or roster.named(other))
        certainty: Certainty = "unsure" if insist and (is_stray or bare != key) else "likely"
        text = f"Is {quoted(best[key])} the same person as {quoted(known[other])}?"
        options = {known[other]: f"Yes, this is {known[other]}", best[key]: "No, someone else"}
        questions.append(Question(f"name:{key}", text, options, best[key], certainty).answered_from(answers))
        best[key] = questions[-1].answer
    return {name: best[name_key(name)] for name in seen_in}, questions


def _capitalised_words(name: str) -> int:
    return sum(word[0].isupper() and not word.isupper() for word in name.split())
