"""Records tests/fixtures/stores/format-N.db for a new format: `python tests/bin/record_store.py`. It replaces none."""

import contextlib
import os
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))

from store_support import KEY, effects_on

from interpretthis import Conversation, Tool
from interpretthis.stores import FORMAT_VERSION, SQLiteStore


def crash(cents):
    raise KeyboardInterrupt


path = Path(__file__).parents[1] / "fixtures" / "stores" / f"format-{FORMAT_VERSION}.db"
if path.exists():
    sys.exit(f"{path} has been recorded, and must stay as it is")
with SQLiteStore(path, expires_after=0.001) as store:
    Conversation("expired", store=store).execute("n = 1").check()
with SQLiteStore(path) as store:
    script = "double = lambda n: 2 * n\nnumbers = iter(range(3))\nnext(numbers)"
    Conversation("unsigned/é\0", store=store).execute(script).check()
    signed, paused, claimed = (
        Conversation(id, store=store, key=KEY, tools=effects_on(os.devnull)) for id in ("signed", "paused", "claimed")
    )
    signed.execute("total = 42").check()
    paused.execute("notify()\npay(5)")
    claimed.execute("notify()\npay(7)")
    with contextlib.suppress(KeyboardInterrupt):
        claimed.resume(claimed.pending.id, tools={"pay": Tool(crash, requires_approval=True)})
path.chmod(0o644)
