"""examples/web_service.py, with its real workers."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

import pytest

EXAMPLE = Path(__file__).parents[2] / "examples" / "web_service.py"


@pytest.fixture
def ask(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]

    def ask(path, body="", method="POST", user="ada"):
        with closing(HTTPConnection("127.0.0.1", port, timeout=120)) as connection:
            connection.request(method, f"/chats/{path}", body, {"Authorization": f"Bearer token-of-{user}"})
            response = connection.getresponse()
            is_json = response.getheader("Content-Type") == "application/json"
            return (json.load(response) if is_json else {}) | {"status": response.status}

    environment = os.environ | {"AGENT_KEY": "a key for tests, of over 32 bytes"}
    with subprocess.Popen([sys.executable, EXAMPLE, str(port)], cwd=tmp_path, env=environment) as service:
        try:
            while service.poll() is None:
                try:
                    ask("1", method="GET")
                    break
                except ConnectionError:
                    time.sleep(0.05)
            yield ask
        finally:
            service.terminate()


def test_a_refund_is_paid_once_though_its_worker_is_killed(ask, tmp_path):
    ask("1", "cents = 450")
    assert "NameError" in ask("1", "cents", user="grace")["error"]
    assert ask("1", "cents", user="nobody")["status"] == 401

    paused = ask("1", "receipt = refund('A-1', cents)")
    os.kill(paused["worker"], signal.SIGKILL)
    call = paused["pending"]
    with ThreadPoolExecutor(4) as pool:
        # The killed worker may yet take a connection with it.
        time.sleep(0.2)
        assert ask("1", method="GET")["pending"] == call
        assert ask(f"1/calls/{call['id']}/approve", user="grace")["status"] == 409
        answers = list(pool.map(ask, [f"1/calls/{call['id']}/approve"] * 4))
    assert sorted(answer["status"] for answer in answers) == [200, 409, 409, 409]
    assert (tmp_path / "refunds.log").read_text() == f"{call['id']} 'A-1' 450\n"
    assert ask("1", "receipt")["value"] == "'refunded 450'"

    refused = ask(f"1/calls/{ask('1', 'refund(str(1), 2)')['pending']['id']}/refuse")
    assert "the user said no" in refused["error"]
    assert ask("1", method="DELETE")["status"] == 204
    assert "NameError" in ask("1", "cents")["error"]
