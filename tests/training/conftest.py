import pytest

from tests.support.fake_teacher import FakeTeacher
from tests.support.projects import DIALOGUE, MATH, TOOLS, Project
from tests.support.tokenizer import write_tokenizer


@pytest.fixture(scope="session")
def taught(tmp_path_factory):
    """By a model that never solves every fifth seed, and needs two tries at every third."""

    def behave(asked):
        seed = asked.task.seed
        if asked.closing and (seed % 5 == 0 or (seed % 3 == 0 and asked.times == 1)):
            asked.answer_wrongly()

    project = Project(tmp_path_factory.mktemp("taught"))
    write_tokenizer(project.folder / "tokenizer")
    with FakeTeacher() as teacher:
        teacher.behave = behave
        rows = {MATH: 160, TOOLS: 16, DIALOGUE: 4}
        return project.configure(rows, teacher, {"tokenizer": "tokenizer"}).build_here()
