import pytest
from hypothesis import HealthCheck, settings
from jinja2 import FileSystemBytecodeCache

from scorekeeper.settings import Settings
from scorekeeper.store.database.connection import db, writing
from scorekeeper.web.app import build_app
from scorekeeper.web.support import urls

pytest_plugins = ["tests.helpers.databases"]

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Marks the browser and PostgreSQL tests as slow. One that starts many processes marks itself."""
    for test in items:
        parameters = test.callspec.params if hasattr(test, "callspec") else {}
        if test.nodeid.startswith("tests/browser/") or parameters.get("database_url") == "postgres":
            test.add_marker("slow")


@pytest.fixture(autouse=True)
def uncached_lan_address():
    """Empties the cache of the Wi-Fi address, so that one test's made-up address never reaches another."""
    urls._recent_lan_address.cache_clear()


@pytest.fixture(scope="session")
def compiled_templates(tmp_path_factory):
    """So that an app built for one test does not compile each template again."""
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


@pytest.fixture(scope="session")
def shared_app(tmp_path_factory):
    app = build_app(Settings(tmp_path_factory.mktemp("shared") / "instance"))
    yield app
    with app.app_context():
        db.engine.dispose()


def empty(app):
    """Leaves a SQLite database as it was when new."""
    with app.app_context(), writing() as connection:
        for table in reversed(db.metadata.sorted_tables):
            connection.execute(table.delete())
        connection.exec_driver_sql("DELETE FROM sqlite_sequence")


@pytest.fixture
def app(request, database_url, monkeypatch):
    """An app with an empty database.

    Building one is slow, so a process's tests share one. A test gets its own on PostgreSQL, or if it uses
    `instance`, `make_app` or the mark `own_app`, as one that adds routes or damages the database must.
    """
    if database_url or "instance" in request.fixturenames or request.node.get_closest_marker("own_app"):
        return request.getfixturevalue("make_app")()
    app = request.getfixturevalue("shared_app")
    empty(app)
    app.extensions["creations"].storage.reset()
    monkeypatch.setattr(app, "config", app.config.copy())
    return app


@pytest.fixture
def client(app):
    return app.test_client()
