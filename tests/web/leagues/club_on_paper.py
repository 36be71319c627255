"""A league as its organiser would keep it on paper. It shares no code and no ids with the app."""

from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction


@dataclass(eq=False)
class Person:
    name: str


@dataclass(eq=False)
class Table:
    sides: list
    key: str = ""
    totals: list | None = None
    forfeited_by: int | None = None
    counts: bool = True


@dataclass(eq=False)
class Game:
    """Tables that play at the same time."""

    day: str
    number: int | None
    tables: dict  # by table number
    sitting_out: list = field(default_factory=list)
    stand_ins: dict = field(default_factory=dict)  # the guest, by absentee

    @property
    def seated(self):
        return [person for table in self.tables.values() for side in table.sides for person in side]

    def replace(self, instead):
        for table in self.tables.values():
            table.sides = [[instead.get(person, person) for person in side] for side in table.sides]
        self.sitting_out = [instead.get(person, person) for person in self.sitting_out]


class ClubOnPaper:
    def __init__(self):
        self.roster = []
        self.games = []

    def named(self, name):
        """Whoever has this name, who joins the roster if nobody does."""
        person = next((person for person in self.roster if person.name == name), None)
        if not person:
            self.roster.append(person := Person(name))
            self.recognise_guests(person)
        return person

    def recognise_guests(self, person):
        for game in self.games:
            for absentee, guest in game.stand_ins.items():
                if guest.name == person.name:
                    game.stand_ins[absentee] = person

    def merge(self, duplicate, kept):
        self.roster.remove(duplicate)
        instead = {duplicate: kept}
        for game in self.games:
            game.replace(instead)
            game.sitting_out = [it for it in dict.fromkeys(game.sitting_out) if it not in game.seated]
            game.stand_ins = {instead.get(a, a): instead.get(b, b) for a, b in game.stand_ins.items()}

    def in_two_places(self):
        twice = []
        for game in self.games:
            if game.number:
                for others in (game.sitting_out, game.stand_ins.values()):
                    names = Counter(person.name for person in [*game.seated, *others])
                    twice += [name for name, times in names.items() if times > 1]
        return twice

    def standings(self):
        """Each player's games, wins and points."""
        rows = {person.name: [0, 0, 0] for person in self.roster}

        def give(people, wins, points):
            for person in people:
                games_before, wins_before, points_before = rows[person.name]
                rows[person.name] = [games_before + 1, wins_before + wins, points_before + points]

        for game in self.games:
            totals, has_result = [], False
            for table in game.tables.values():
                if table.forfeited_by is not None:
                    has_result = True
                    for index, side in enumerate(table.sides):
                        give(side, int(index != table.forfeited_by), 0)
                elif table.totals and table.counts:
                    has_result = True
                    totals += table.totals
                    win = 1 if table.totals.count(max(table.totals)) == 1 else 0.5
                    for side, total in zip(table.sides, table.totals, strict=True):
                        give(side, win if total == max(table.totals) else 0, total)
            if has_result:
                mean = Fraction(sum(totals), len(totals) or 1)
                give(game.sitting_out, 0.5, int(mean + Fraction(1, 2)))
        return rows
