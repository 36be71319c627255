"""Which rows of results make one game."""

from collections.abc import Iterator
from dataclasses import replace

from scorekeeper.spreadsheets.results.rows import ResultRow
from scorekeeper.text.names import name_key


def games_among(rows: list[ResultRow]) -> list[list[ResultRow]]:
    """Sorts rows of one date, game and table into games: several where the labels do not tell them apart."""
    return [game for part in _by_worksheet(rows) for game in _games_on_worksheet(part)]


def _by_worksheet(rows: list[ResultRow]) -> list[list[ResultRow]]:
    """Apart if each worksheet has whole games. A sheet for each round or each side has only a part."""
    worksheets: dict[str, list[ResultRow]] = {}
    for row in rows:
        worksheets.setdefault(row.source.worksheet, []).append(row)
    parts = list(worksheets.values())
    if len(parts) == 1 or not all(map(_holds_a_game, parts)) or _are_one_game_retold(parts):
        return [rows]
    if not rows[0].game and not rows[0].table:
        return parts
    if not rows[0].date:  # game 1 of “Week 1”, and game 1 of “Week 2”
        return [[_labelled_with_worksheet(row) for row in part] for part in parts]
    players = [{name for row in part for name in _own_side(row)} for part in parts]
    are_tables = sum(map(len, players)) == len(set().union(*players))
    return parts if are_tables else [rows]


def _holds_a_game(rows: list[ResultRow]) -> bool:
    if min(row.round or 1 for row in rows) > 1:
        return False
    if len(rows[0].sides) > 1:  # with dates, the line-ups tell games apart
        return not rows[0].date
    teams = {name_key(row.team) if row.team else row.sides[0].total for row in rows}
    return len(teams) > 1 and len(set(map(_own_side, rows))) > 1


def _are_one_game_retold(parts: list[list[ResultRow]]) -> bool:
    """Whether sides have a worksheet each, and so a game stands on its opponents' too."""
    tellers: dict[object, set[frozenset[str]]] = {}
    for part in parts:
        row = part[0]
        scores = frozenset((frozenset(map(name_key, side.players)), side.total) for side in row.sides)
        tellers.setdefault(scores, set()).add(_own_side(row))
    return any(len(sides) > 1 for sides in tellers.values())


def _labelled_with_worksheet(row: ResultRow) -> ResultRow:
    return replace(row, game="-".join(filter(None, (row.source.worksheet, row.game))))


def _games_on_worksheet(rows: list[ResultRow]) -> list[list[ResultRow]]:
    has_game, has_table = bool(rows[0].game), bool(rows[0].table)
    whole_games = any(len(row.sides) > 1 for row in rows)
    names_opponents = any(row.opponents for row in rows)
    if has_game and whole_games:
        return _by_line_up(rows)
    if has_game or (has_table and not whole_games):
        return _by_opponents(rows) if names_opponents else [rows]
    if not whole_games and not names_opponents:
        return list(_until_a_player_returns(rows))
    games = []
    for line_up in _by_line_up(rows):
        games += _one_after_another(line_up)
    return sorted(games, key=lambda game: game[0].source.line)


def _own_side(row: ResultRow) -> frozenset[str]:
    return frozenset(map(name_key, row.sides[0].players))


def _by_line_up(rows: list[ResultRow]) -> list[list[ResultRow]]:
    """Rows that name the same people."""
    teams = {name_key(row.team) for row in rows if row.team}
    line_ups: dict[frozenset[str], list[ResultRow]] = {}
    for row in rows:
        names = set(map(name_key, row.opponents))
        if row.team and names and names <= teams:
            names.add(name_key(row.team))
        else:
            for side in row.sides:
                names.update(map(name_key, side.players))
        line_ups.setdefault(frozenset(names), []).append(row)
    return list(line_ups.values())


def _by_opponents(rows: list[ResultRow]) -> list[list[ResultRow]]:
    """The tables of one game: rows that name each other, as partners or as opponents."""
    links: dict[str, str] = {}

    def table_of(name: str) -> str:
        while links.setdefault(name, name) != name:
            links[name] = links[links[name]]
            name = links[name]
        return name

    # Team letters may come again at each table, so they link rows only where opponents are given by team.
    opponents = {name_key(name) for row in rows for name in row.opponents}
    for row in rows:
        names = [*_own_side(row), *map(name_key, row.opponents)]
        if row.team and name_key(row.team) in opponents:
            names.append(name_key(row.team))
        for name in names[1:]:
            links[table_of(name)] = table_of(names[0])
    tables: dict[str, list[ResultRow]] = {}
    for row in rows:
        tables.setdefault(table_of(min(_own_side(row))), []).append(row)
    for table in tables.values():
        if len({name_key(row.team) if row.team else _own_side(row) for row in table}) > 1:
            return list(tables.values()) if _can_be_apart(rows, len(tables)) else [rows]
    return [rows]  # the opponents are written in some other way, such as by first name


def _can_be_apart(rows: list[ResultRow], tables: int) -> bool:
    """Two teams with one label each are one table, though each player may name only one opponent."""
    teams = {name_key(row.team or "") for row in rows}
    players = {name for row in rows for name in _own_side(row)}
    return "" in teams or len(players) >= tables * 4 or len(teams) >= tables * 2


def _one_after_another(rows: list[ResultRow]) -> list[list[ResultRow]]:
    """The games of one line-up. Each player's row joins the next game that it does not contradict."""
    games: list[list[ResultRow]] = []
    scores: list[dict[object, object]] = []
    current: dict[str, int] = {}
    written: set[tuple[int, str, int | None]] = set()
    for row in rows:
        writer = name_key(row.sides[0].players[0])
        says: dict[object, object] = {}
        for side in row.sides:
            players = frozenset(map(name_key, side.players))
            says |= {(player, row.round): (players, side.total) for player in players}
        place = current.get(writer, 0)
        while place < len(games):
            agrees = all(scores[place].get(key, score) == score for key, score in says.items())
            if agrees and (place, writer, row.round) not in written:
                break
            place += 1
        else:
            games.append([])
            scores.append({})
        games[place].append(row)
        scores[place] |= says
        current[writer] = place
        written.add((place, writer, row.round))
    return games


def _until_a_player_returns(rows: list[ResultRow]) -> Iterator[list[ResultRow]]:
    game: list[ResultRow] = []
    written: set[tuple[str, int | None]] = set()
    sides: dict[tuple[str, int | None], object] = {}
    for row in rows:
        writer = name_key(row.sides[0].players[0]), row.round
        side = _own_side(row), row.sides[0].total
        if writer in written or any(sides.get((name, row.round), side) != side for name in side[0]):
            yield game
            game, written, sides = [], set(), {}
        game.append(row)
        written.add(writer)
        sides |= {(name, row.round): side for name in side[0]}
    yield game
