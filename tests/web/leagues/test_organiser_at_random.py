"""An organiser does seeded random things, some from a page left open. The standings are checked each time.

Each action draws a page and returns what pressing its button does. That says whether the app took it, and
only then does the same to the club on paper.
"""

from collections import Counter, defaultdict
from datetime import date, timedelta
from itertools import chain, count
from random import Random

import pytest

from tests.helpers.calls import post_form
from tests.helpers.families import played
from tests.helpers.leagues import Club, people, results_csv
from tests.web.leagues.club_on_paper import ClubOnPaper, Game, Person, Table

STEPS = 250


class Organiser:
    def __init__(self, client, seed):
        self.random = Random(seed)
        self.club, self.paper = Club(client, people(7), sit_out="average"), ClubOnPaper()
        for name in people(7):
            self.paper.named(name)
        self.new_names = (f"Newcomer {number}" for number in count())
        self.days = (str(date(2027, 1, 5) + timedelta(weeks)) for weeks in count())
        self.imports, self.joined = [], []
        self.seat()()

    def send(self, path, data=None, **fields):
        status = self.club.post(path, data, **fields).status_code
        assert status in (303, 404, 409, 422), (path, status)
        return status == 303

    def someone(self):
        """The newest is the likeliest to be a duplicate, and has the id that SQLite would use again."""
        person = self.random.choice([self.paper.roster[-1], self.random.choice(self.paper.roster)])
        return person, self.club.ids[person.name]

    def recent_game(self):
        game = self.random.choice([game for game in self.paper.games if game.number][-4:])
        return game, f"/meetings/{game.day}/games/{game.number}"

    def recent_table(self):
        game, path = self.recent_game()
        number = self.random.choice(list(game.tables))
        return game.tables[number], f"{path}/tables/{number}", self.club.seated(game.number, number, game.day)

    def totals(self, sides):
        return [100 * self.random.randint(1, 8) + 5 for _ in sides]

    def guest_names(self):
        return [guest.name for game in self.paper.games for guest in game.stand_ins.values()]

    def add(self):
        name = self.random.choice([next(self.new_names), *self.guest_names()[-1:]])
        return lambda: self.send("/players", names=name) and self.paper.named(name)

    def rename(self):
        person, player_id = self.someone()
        name = self.random.choice([next(self.new_names), *self.guest_names()[-2:]])

        def press():
            if self.send(f"/players/{player_id}/edit", name=name):
                assert person in self.paper.roster
                person.name = name
                self.paper.recognise_guests(person)
                return True
            return False

        return press

    def merge(self):
        (duplicate, duplicate_id), (kept, kept_id) = self.someone(), self.someone()

        def press():
            if self.send(f"/players/{duplicate_id}/merge", kept=kept_id, sure="yes"):
                self.paper.merge(duplicate, kept)
                for _, table in self.joined:
                    table.sides = [[kept if it is duplicate else it for it in side] for side in table.sides]
                return True
            return False

        return press

    def seat(self):
        while len(self.paper.roster) < 7:
            self.add()()
        day = next(self.days)
        present = self.random.sample(
            self.paper.roster, self.random.randint(5, min(11, len(self.paper.roster)))
        )
        ticked = [self.club.ids[person.name] for person in present]
        three = self.random.choice(["y", ""])

        def press():
            if any(game.day == day for game in self.paper.games):
                return False
            if not self.send("/meetings/new", date=day, games="2", present=ticked, three=three):
                return False
            for seated in self.club.client.get(f"/api/v1/leagues/{self.club.key}/meetings/{day}").json[
                "games"
            ]:
                game = Game(day, seated["game"], {}, list(map(self.paper.named, seated["sitting_out"])))
                for number, table in enumerate(seated["tables"], 1):
                    sides = [list(map(self.paper.named, side)) for side in table["sides"]]
                    game.tables[number] = Table(sides, table["key"])
                assert Counter(game.seated + game.sitting_out) == Counter(present)
                self.paper.games.append(game)
            return True

        return press

    def come_or_leave(self):
        """In a meeting's last game. The app chooses the seats, and only a leaver's table may lose anyone."""
        game = [game for game in self.paper.games if game.number][-1]
        person, spare = self.someone()[0], self.random.choice(["sit_out", "three"])

        def press():
            if game.stand_ins or person not in self.paper.roster:
                return False
            present = {it.name for it in game.seated + game.sitting_out} ^ {person.name}
            answer = self.club.try_seating(
                sorted(present), day=game.day, first_game=2, keep_seats=True, spare=spare
            )
            assert answer.status_code in (201, 409, 422)
            if answer.status_code != 201:
                return False
            (changed,) = answer.json["games"]
            old_tables, game.tables = game.tables, {}
            game.sitting_out = list(map(self.paper.named, changed["sitting_out"]))
            for table in changed["tables"]:
                sides = [list(map(self.paper.named, side)) for side in table["sides"]]
                old = old_tables.pop(table["table"], Table([]))
                assert set(chain(*old.sides)) - {person} <= set(chain(*sides))
                is_same_game = len(old.sides) == len(sides)
                game.tables[table["table"]] = old if is_same_game else Table(sides, table["key"])
                old.sides, old.key = sides, old.key if is_same_game else ""
            for closed in old_tables.values():
                assert person in chain(*closed.sides)
                closed.key = ""
            assert Counter(it.name for it in game.seated + game.sitting_out) == Counter(present)
            return True

        return press

    def finish(self):
        table, *_ = self.recent_table()

        def press():
            if table.key and table.forfeited_by is None:
                table.totals = self.totals(table.sides)
                self.club.finish({"key": table.key}, *table.totals)
                return True
            return False

        return press

    def forfeit(self):
        table, path, seen = self.recent_table()
        side = self.random.choice([0, 1, None])

        def press():
            if self.send(f"{path}/forfeit", seen, sides="" if side is None else side):
                table.forfeited_by = side
                return True
            return False

        return press

    def leave_out(self):
        table, path, seen = self.recent_table()
        counts = not table.counts

        def press():
            if self.send(f"{path}/count", seen, counts="yes" if counts else "no"):
                table.counts = counts
                return True
            return False

        return press

    def change_sit_out(self):
        game, path = self.recent_game()
        person = self.random.choice([*game.sitting_out, self.someone()[0]])
        player_id, sat_out = self.club.ids[person.name], person not in game.sitting_out

        def press():
            if self.send(f"{path}/sit-outs", players=player_id, sat_out="yes" if sat_out else "no"):
                game.sitting_out = [other for other in game.sitting_out if other is not person] + [
                    person
                ] * sat_out
                if not sat_out:
                    game.stand_ins.pop(person, None)
                return True
            return False

        return press

    def stand_in(self):
        """In a meeting's last game, so that it reaches no other."""
        game = [game for game in self.paper.games if game.number][-1]
        absentee = self.random.choice(game.seated)
        absentee_id = self.club.ids[absentee.name]
        name = self.random.choice([next(self.new_names), self.someone()[0].name])

        def press():
            if self.send(f"/meetings/{game.day}/games/2/stand-in", absentee=absentee_id, guest=name):
                guest = next((person for person in self.paper.roster if person.name == name), Person(name))
                game.stand_ins[absentee] = guest
                if guest is absentee:
                    del game.stand_ins[absentee]
                return True
            return False

        return press

    def import_table(self):
        game, _ = self.recent_game()

        def press():
            likely = [*game.sitting_out, *(it for it in game.stand_ins.values() if it in self.paper.roster)]
            names = [self.random.choice([*likely, *self.paper.roster[-3:]]).name, next(self.new_names)]
            number, totals = max(game.tables) + 1, self.totals(names)
            sides = [([name], total) for name, total in zip(names, totals, strict=True)]
            answer = self.club.upload(
                "results", results_csv((game.day, f'"{game.number}, table {number}"', *sides))
            )
            assert answer.status_code in (200, 422)
            if answer.status_code == 200:
                game.tables[number] = Table([[self.paper.named(name)] for name in names], totals=totals)
                self.imports.append((answer.json["import"], game, number))
                return True
            return False

        return press

    def undo_import(self):
        def press():
            if self.imports:
                import_id, game, number = self.imports.pop(self.random.randrange(len(self.imports)))
                assert self.send(f"/imports/{import_id}/undo")
                del game.tables[number]
                staying = self.club.json["players"]
                self.paper.roster = [person for person in self.paper.roster if person.name in staying]
                return True
            return False

        return press

    def join_game(self):
        def press():
            # Undoing an import could take a newer player off the roster while this game is deleted.
            pair = self.random.sample(self.paper.roster[:4], 2)
            totals = self.totals(pair)
            key = played(self.club.client, "A v B", *totals)
            post_form(
                self.club.client, f"/games/{key}/names", {f"sides-{n}-players": pair[n].name for n in (0, 1)}
            )
            assert self.club.client.post(f"/api/v1/leagues/{self.club.key}/games", json={"game": key}).json[
                "key"
            ]
            table = Table([[person] for person in pair], key, totals)
            self.paper.games.append(game := Game("", None, {1: table}))
            self.joined.append((game, table))
            return True

        return press

    def delete_or_bring_back(self):
        def press():
            if not self.joined:
                return False
            game, table = self.random.choice(self.joined)
            action = "delete" if game.tables else "undelete"
            assert post_form(self.club.client, f"/games/{table.key}/{action}").status_code == 303
            game.tables = {} if game.tables or table.sides[0] == table.sides[1] else {1: table}
            return True

        return press


WEIGHTS = {
    "add": 2,
    "rename": 3,
    "merge": 4,
    "seat": 1,
    "come_or_leave": 3,
    "finish": 3,
    "forfeit": 1,
    "leave_out": 1,
    "change_sit_out": 2,
    "stand_in": 2,
    "import_table": 2,
    "undo_import": 1,
    "join_game": 1,
    "delete_or_bring_back": 2,
}


@pytest.mark.both_databases
@pytest.mark.parametrize("seed", [1, 2])
def test_the_standings_are_the_papers_after_every_step(client, seed):
    organiser = Organiser(client, seed)
    random, open_pages, done = organiser.random, defaultdict(list), Counter()
    for step in range(STEPS):
        (action,) = random.choices(list(WEIGHTS), list(WEIGHTS.values()))
        if open_pages[action] and random.random() < 0.4:
            press = random.choice(open_pages[action][-3:])
        else:
            press = getattr(organiser, action)()
        if press():
            done[action] += 1
            open_pages[action].append(press)  # the same page is open in another tab
        shown = {
            name: [row["games"], row["wins"], row["points"]] for name, row in organiser.club.standings.items()
        }
        assert shown == organiser.paper.standings(), (step, action)
        assert organiser.paper.in_two_places() == [], (step, action)
    assert all(done[action] for action in WEIGHTS), done  # or the run would prove nothing
