import shutil

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# The fixtures import what they need, so that testing one family does not load Dagster.


@pytest.fixture(scope="session", autouse=True)
def _no_settings_from_outside():
    with pytest.MonkeyPatch.context() as patch:
        for name in ("PROOFSET_CONFIG", "DAGSTER_HOME"):
            patch.delenv(name, raising=False)
        yield


@pytest.fixture
def project(tmp_path):
    from tests.support.projects import Project

    (tmp_path / "my project's folder").mkdir()
    return Project(tmp_path / "my project's folder")


@pytest.fixture
def teacher():
    from tests.support.fake_teacher import FakeTeacher

    with FakeTeacher() as server:
        yield server


@pytest.fixture(scope="session")
def _built_once(tmp_path_factory):
    from tests.support.projects import MATH, TOOLS, Project

    return Project(tmp_path_factory.mktemp("built")).configure({MATH: 60, TOOLS: 20}).build_here()


@pytest.fixture
def built(_built_once, project):
    """A project of its own that already has a release."""
    shutil.copytree(_built_once.folder, project.folder, dirs_exist_ok=True)
    return project


@pytest.fixture
def hub(monkeypatch, tmp_path):
    from tests.support.fake_hub import FakeHub

    with FakeHub() as server:
        monkeypatch.setenv("HF_ENDPOINT", server.url)
        monkeypatch.setenv("HF_TOKEN", "not-a-real-token")
        yield server


@pytest.fixture
def inboxes():
    from tests.support.inboxes import Inboxes

    with Inboxes() as servers:
        yield servers
