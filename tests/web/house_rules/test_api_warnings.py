import pytest


@pytest.mark.parametrize(
    ("path", "body", "status"),
    [
        ("games", {"sides": [{"name": "Us"}, {"name": "Them"}]}, 201),
        ("leagues", {"name": "Tuesdays"}, 201),
        ("meld-check", {"round": 1, "melds": []}, 200),
    ],
)
def test_the_api_takes_a_value_with_no_effect_and_says_so(client, path, body, status):
    rules = {"based_on": "classic", "minimum_meld": [50, 90, 120, 150, 190]}
    answer = client.post(f"/api/v1/{path}", json=body | {"rules": rules})
    message = "The minimums after round 4 are never used, because the game ends there."
    assert answer.status_code == status
    assert answer.json["warnings"] == [{"field": "minimum_meld", "message": message}]
    sound = client.post(f"/api/v1/{path}", json=body | {"rules": rules | {"rounds": 5}})
    assert sound.json.keys() == answer.json.keys() - {"warnings"}
