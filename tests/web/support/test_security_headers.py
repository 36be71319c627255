def test_every_answer_is_protected(client):
    for path in ("/", "/nowhere", "/api/v1/games/none"):
        headers = client.get(path).headers
        assert "default-src 'self'" in headers["Content-Security-Policy"]
        assert headers["Referrer-Policy"] == "same-origin"
