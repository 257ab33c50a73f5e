import pytest
from tests.browser import chromium
from tests.browser.jupyterlab import JupyterLab


@pytest.fixture(scope="module")
def browser():
    if chromium.EXECUTABLE is None:
        pytest.skip(f"no browser on PATH: looked for {', '.join(chromium.NAMES)}")
    with chromium.launched() as running:
        yield running


@pytest.fixture(scope="session")
def _server(tmp_path_factory):
    server = JupyterLab(tmp_path_factory.mktemp("lab"))
    try:
        server.start()
        yield server
    finally:
        server.stop()


@pytest.fixture
def lab(browser, request):
    """One server for all the tests, started only if there is a browser."""
    server = request.getfixturevalue("_server")
    server.browser = browser
    return server
