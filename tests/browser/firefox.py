"""The system's Firefox, offline, over WebDriver BiDi. Playwright drives only its own build."""

import contextlib
import json
import shutil
import subprocess

import websocket

EXECUTABLE = shutil.which("firefox-esr") or shutil.which("firefox")


@contextlib.contextmanager
def tab(profile):
    """Yields a function that sends a command to a tab, and returns the result."""
    (profile / "user.js").write_text('user_pref("network.dns.disabled", true);')
    flags = ["--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    with subprocess.Popen([EXECUTABLE, *flags], stderr=subprocess.PIPE, text=True) as firefox:
        try:
            address = next(line for line in firefox.stderr if "ws://" in line).split()[-1]
            firefox.stderr.close()  # or its chatter would fill the pipe
            socket = websocket.create_connection(
                f"{address}/session", timeout=180, suppress_origin=True, http_no_proxy=["*"]
            )

            def send(method, **params):
                socket.send(json.dumps({"id": 1, "method": method, "params": params}))
                reply = json.loads(socket.recv())
                assert reply["type"] == "success", reply
                return reply["result"]

            send("session.new", capabilities={})
            context = send("browsingContext.create", type="tab")["context"]
            yield lambda method, **params: send(
                method, context=context, target={"context": context}, **params
            )
        finally:
            firefox.terminate()
