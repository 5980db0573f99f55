import os

import pytest
from hypothesis import settings

from tests.support.effort import EFFORT
from tests.support.postgres import running_postgres
from tests.support.redis_server import Redis
from tests.support.samples import KLOPPY_FILES
from tests.support.server import Server
from touchline.settings import Settings
from touchline.store.database import open_database
from touchline.tracking.files import open_tracking

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=50 * EFFORT, database=None
)
settings.load_profile("seeded")

for name in [name for name in os.environ if name.startswith("TOUCHLINE_")]:
    if not name.startswith("TOUCHLINE_TEST_"):
        del os.environ[name]  # tests must never reach the developer's own data


def pytest_collection_modifyitems(config, items):
    if not os.environ.get("TOUCHLINE_TEST_WYSCOUT"):
        extra = [item for item in items if item.get_closest_marker("real_data")]
        items[:] = [item for item in items if item not in extra]
        config.hook.pytest_deselected(items=extra)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One running server for the tests that do not mind each other's matches."""
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture
def match(server):
    return server.new_match()


@pytest.fixture(scope="session")
def postgres():
    with running_postgres() as running:
        yield running


@pytest.fixture
def redis(tmp_path):
    with Redis(tmp_path) as running:
        yield running


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'test.db'}"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def database(database_url, tmp_path):
    with open_database(Settings(data_dir=tmp_path, database_url=database_url)) as opened:
        yield opened


@pytest.fixture(scope="session")
def bayern_dortmund():
    """Every frame of the SkillCorner match that kloppy installs."""
    return list(open_tracking(KLOPPY_FILES / "skillcorner_structured_data.json"))
