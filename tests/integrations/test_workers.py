"""Conversations and approvals go on across worker processes, and their deaths."""

import contextlib
import json
import subprocess
import sys
from pathlib import Path

import pytest
from chats import FRAMEWORKS, Turn

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="a worker kills itself with a signal")


class Worker(subprocess.Popen):
    def __init__(self, framework, directory):
        command = [sys.executable, Path(__file__).with_name("worker.py"), framework, directory]
        super().__init__(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def send(self, *request):
        """None if the worker dies."""
        print(json.dumps(request), file=self.stdin, flush=True)
        line = self.stdout.readline()
        return Turn(*json.loads(line)) if line else None


@pytest.mark.parametrize("framework", FRAMEWORKS)
def test_each_effect_happens_once(framework, tmp_path):
    with contextlib.ExitStack() as stack:
        first, second, third = (stack.enter_context(Worker(framework, tmp_path)) for _ in range(3))
        turn = first.send("say", None, "owed = [500, 70]")
        turn = second.send("say", turn.history, "def total(): return sum(owed)\nowed.append(8)")
        script = (
            "notify('before')\nprint('starting')\nreceipts = [refund(cents) for cents in owed[:2]]\nnotify('after')"
        )
        turn = first.send("say", turn.history, script, "receipts, total()")
        assert turn.asked == ["refund", {"cents": 500}]
        first.kill()

        turn = second.send("decide", turn.history)
        assert turn.asked == ["refund", {"cents": 70}]
        turn = third.send("decide", turn.history)
        assert (turn.asked, turn.told) == (None, ["starting\n", "(['refunded 500', 'refunded 70'], 578)"])

        # This one dies with the approved call made, and nothing stored.
        turn = second.send("say", turn.history, "notify('last')\nrefund(owed[2], then_die=True)", "total()")
        assert second.send("decide", turn.history) is None
        unknown, total = third.send("decide", turn.history).told
        assert "The outcome of refund(cents=8, then_die=true) is unknown" in unknown and total == "578"

    effects = ["notify before", "refund 500", "refund 70", "notify after", "notify last", "refund 8"]
    assert (tmp_path / "effects").read_text().splitlines() == effects
