import pytest
from tests.browser import chromium


@pytest.fixture(scope="module")
def browser():
    if chromium.EXECUTABLE is None:
        pytest.skip(f"no browser on PATH: looked for {', '.join(chromium.NAMES)}")
    with chromium.launched() as running:
        yield running
