import shutil

import pytest
from tests.metrictools.contract.stored import FORMAT_1


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(FORMAT_1, tmp_path / "copy")
