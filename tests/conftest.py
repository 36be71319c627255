import pytest
from hypothesis import HealthCheck, settings
from jinja2 import FileSystemBytecodeCache

from scorekeeper.settings import Settings
from scorekeeper.store.database import db
from scorekeeper.web.app import build_app

pytest_plugins = ["tests.databases"]

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def compiled_templates(tmp_path_factory):
    """Every test has an app of its own, which would otherwise compile each template again."""
    return FileSystemBytecodeCache(tmp_path_factory.mktemp("templates"))


@pytest.fixture
def instance(tmp_path):
    return tmp_path / "instance"


@pytest.fixture
def make_app(instance, database_url, compiled_templates):
    """Builds an app on this test's database. Keywords replace its settings."""
    apps = []

    def make_app(**changes):
        apps.append(build_app(Settings(**{"instance": instance, "database_url": database_url} | changes)))
        apps[-1].jinja_env.bytecode_cache = compiled_templates
        return apps[-1]

    yield make_app
    for app in apps:
        with app.app_context():
            db.engine.dispose()


@pytest.fixture
def app(make_app):
    return make_app()


@pytest.fixture
def client(app):
    return app.test_client()
