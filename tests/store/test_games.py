from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import event

from scorekeeper.store.database.connection import db
from scorekeeper.store.games.game import find_game
from scorekeeper.store.games.history import find_history
from tests.helpers.calls import new_game, play, put_round


@pytest.mark.parametrize("read", [find_game, find_history])
def test_a_save_between_reading_a_game_and_its_entries_is_not_mixed_in(app, client, read):
    key = new_game(client)["key"]
    play(client, key, (100, 200))
    saves = []

    def save_elsewhere():
        saves.append(put_round(client, key, 1, {"total": 5}, revision=1).status_code)
        saves.append(put_round(client, key, 2, {"total": 7}).status_code)

    def interrupt(_connection, _cursor, statement, *_):
        if "FROM revisions" in statement and not saves:
            saves.append("begun")
            with ThreadPoolExecutor(1) as other_phone:
                other_phone.submit(save_elsewhere).result()

    with app.app_context():
        before = read(key)
        event.listen(db.engine, "before_cursor_execute", interrupt)
        assert read(key) == before
        event.remove(db.engine, "before_cursor_execute", interrupt)
        assert saves == ["begun", 200, 200] and find_game(key).game.totals == (12, 200)
