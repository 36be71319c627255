import pytest
from hypothesis import HealthCheck, settings

from scorekeeper.settings import Settings
from scorekeeper.store.database import db
from scorekeeper.web.app import build_app

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture
def app(tmp_path):
    app = build_app(Settings(tmp_path / "instance"))
    yield app
    with app.app_context():
        db.engine.dispose()


@pytest.fixture
def client(app):
    return app.test_client()
