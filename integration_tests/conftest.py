import pytest
from support.project import Project


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """An empty user project, shared by one test module."""
    return Project(tmp_path_factory.mktemp("project"))
