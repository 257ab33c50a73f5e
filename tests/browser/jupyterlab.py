"""Driving the JupyterLab that `metricbook open` starts."""

import contextlib
import json
import sys

import nbformat
from playwright.sync_api import expect
from tests.browser.chromium import PATIENCE, offline_page
from tests.commands import TOKEN, opened

expect.set_options(timeout=PATIENCE)

# Let the tests call Lab's commands, draw every cell, and follow the browser's light or dark theme.
SETTINGS = {
    "jupyter_lab_config.json": {"LabApp": {"expose_app_in_browser": True}},
    "@jupyterlab/notebook-extension/tracker.jupyterlab-settings": {"windowingMode": "none"},
    "@jupyterlab/apputils-extension/themes.jupyterlab-settings": {"adaptive-theme": True},
}
# A user's own kernel of the same name as ours. It cannot start.
OTHER_KERNEL = {"argv": ["no-such-python"], "display_name": "Mine", "language": "python"}


class JupyterLab:
    """A server on a copy of the workbook in `folder`."""

    def __init__(self, home):
        self.browser, self._home, self.folder = None, home, home / "copy"
        self._running = contextlib.ExitStack()
        for name, content in (SETTINGS | {"kernels/python3/kernel.json": OTHER_KERNEL}).items():
            (home / ".jupyter" / name).parent.mkdir(parents=True, exist_ok=True)
            (home / ".jupyter" / name).write_text(json.dumps(content))

    def start(self):
        """As outside a virtual environment, where the user's own kernels come first."""
        env = {
            "JUPYTER_PREFER_ENV_PATH": "0",
            "JUPYTER_DATA_DIR": str(self._home / ".jupyter"),
            "METRICDRILL_HOME": str(self._home / "progress"),
        }
        command = [sys.executable, "-m", "metricbook"]
        listing = self._running.enter_context(opened(command, self._home, "copy", env=env))
        listing("notebooks")
        self._server = listing.server

    def stop(self):
        self._running.close()

    def write(self, name, *cells):
        notebook = nbformat.v4.new_notebook(
            cells=[nbformat.v4.new_code_cell(cell) for cell in cells],
            metadata={"kernelspec": {"name": "python3", "display_name": "Python 3"}},
        )
        nbformat.write(notebook, self.folder / name)
        return name

    @contextlib.contextmanager
    def page(self, path, size=(1280, 900)):
        with offline_page(self.browser, size, self._server) as page:
            page.goto(f"http://{self._server}/lab/tree/{path}?reset&token={TOKEN}")
            wait_for_kernel(page, path)
            yield page
            page.evaluate("() => jupyterapp.serviceManager.sessions.shutdownAll()")


def wait_for_kernel(page, path):
    page.wait_for_function(
        """path => {
          const session = window.jupyterapp?.shell.currentWidget?.sessionContext?.session;
          const kernel = session?.path === path && session.kernel;
          return kernel?.connectionStatus === "connected" && kernel.status === "idle";
        }""",
        arg=path,
    )


def command(page, name, **arguments):
    page.evaluate(
        "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }",
        [name, arguments],
    )


def double_click(page, button):
    """The second click falls on whatever has taken the button's place, while that is still new."""
    clock = page.add_style_tag(content=".drill button { animation-play-state: paused !important }")
    button.evaluate("button => button.getAnimations().forEach(wait => wait.finish())")
    pressed = button.element_handle()
    pressed.click()
    pressed.wait_for_element_state("hidden")
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    clock.evaluate("style => style.remove()")


def enter_on(page, label, keys="Enter"):
    """Press Enter once the usual button has this label, and is old enough to take it."""
    usual = page.locator(".drill .mod-primary")
    expect(usual).to_have_text(label)
    expect(usual).to_have_css("pointer-events", "auto")
    page.keyboard.press(keys)
