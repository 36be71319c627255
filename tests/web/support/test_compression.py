import gzip

from tests.helpers.calls import new_game, play

GZIP = {"Accept-Encoding": "gzip, deflate, br"}


def test_a_page_is_compressed_only_for_those_who_ask(client):
    plain, packed = client.get("/"), client.get("/", headers=GZIP)
    assert "Content-Encoding" not in plain.headers
    assert packed.headers["Content-Encoding"] == "gzip" and "Accept-Encoding" in packed.headers["Vary"]
    assert gzip.decompress(packed.data).startswith(plain.data[:100])


def test_a_compressed_game_keeps_its_version_as_its_etag(client):
    game = new_game(client, sides=("A" * 100, "B" * 100))
    play(client, game["key"], (100, 200), (300, 400))
    address = f"/api/v1/games/{game['key']}"
    packed = client.get(address, headers=GZIP)
    assert packed.headers["Content-Encoding"] == "gzip"
    version = client.get(address).json["version"]
    assert packed.headers["ETag"] == client.get(address).headers["ETag"] == f'"{version}"'
    assert client.get(address, headers=GZIP | {"If-None-Match": packed.headers["ETag"]}).status_code == 304
