"""Processes that share a store race each other, and are killed."""

import json
import time

import pytest
from store_support import KEY, effects_on, open_store

from interpretthis import Conversation, OutcomeUnknownError


@pytest.fixture
def chat(shared, effects):
    with open_store(*shared) as store:
        yield Conversation("chat", store=store, key=KEY, tools=effects_on(effects))


def together(workers, *request):
    for each in workers:
        each.send(*request)
    return [each.answer() for each in workers]


def test_workers_start_together_on_a_new_store(worker):
    workers = [worker() for _ in range(4)]
    assert sorted(together(workers, "chat", "execute", "try: n += 1\nexcept NameError: n = 1\nn")) == [1, 2, 3, 4]


def test_workers_give_one_answer(worker, chat):
    first, second = worker(), worker()
    chat.execute("def count():\n    yield from range(99)\nnumbers = count()")
    turns = [first, second, second, first, first, second]
    assert [each.ask("chat", "execute", "next(numbers)") for each in turns] == list(range(6))
    chat.delete()
    assert first.ask("chat", "execute", "try: numbers\nexcept NameError: gone = 'gone'\ngone") == "gone"


@pytest.mark.parametrize("effect", ["", "notify()\n"])
def test_no_update_is_lost(worker, chat, effects, effect):
    workers = [worker() for _ in range(3)]
    chat.execute("n = 0")
    together(workers, "chat", "execute", "n")
    answers = sum(together(workers, "chat", "repeat", 25, effect + "n += 1\nn"), [])
    counted = sorted(answer for answer in answers if answer != "ConflictError")
    assert counted == list(range(1, chat.get_variable("n") + 1))
    # A script without effects is repeated until it gets its turn, and one with effects never is.
    assert len(effects.read_text().split() if effect else counted) == 75


def test_one_of_the_workers_runs_an_approved_call(worker, chat, effects):
    workers = [worker() for _ in range(3)]
    for cents in range(8):
        call = chat.execute(f"notify()\npay({cents})").pending
        answers = together(workers, "chat", "resume", call.id)
        assert [each for each in answers if each not in ("ConflictError", "OutcomeUnknownError")] == [f"paid {cents}"]
    assert effects.read_text().splitlines() == [line for cents in range(8) for line in ("notify", f"pay {cents}")]


def test_a_worker_that_is_killed_in_a_tool_leaves_the_outcome_unknown(worker, chat, effects):
    doomed, other = worker(HANG_IN_TOOL="1"), worker()
    call = chat.execute("notify()\nreceipt = pay(5)").pending
    doomed.send("chat", "resume", call.id)
    assert doomed.line() == "paying"
    doomed.kill()

    assert (chat.pending, chat.claim.call) == (None, call)
    assert other.ask("chat", "resume", call.id) == other.ask("chat", "execute", "1") == "OutcomeUnknownError"
    with pytest.raises(OutcomeUnknownError, match="settle"):
        chat.resume(call.id, error="refused")
    chat.settle(call.id, result="found in the ledger").check()
    assert other.ask("chat", "execute", "receipt") == "found in the ledger"
    assert effects.read_text().splitlines() == ["notify", "pay 5"]


def test_a_worker_that_is_killed_as_it_saves_leaves_a_whole_state(worker, chat):
    chat.execute("n = 0\nfiller = ''")
    workers = [worker() for _ in range(4)]
    for number, doomed in enumerate(workers):
        doomed.send("chat", "for ever", "n += 1\nfiller = str(n) * 100_000\nn")
        confirmed = json.loads(doomed.line())
        time.sleep(0.003 * number)
        doomed.kill()
        assert chat.execute(f"n >= {confirmed} and filler == str(n) * 100_000").check().value


def test_a_store_that_is_open_serves_forked_workers(shared, fresh_python):
    kind, arguments, options = shared
    printed = fresh_python(f"""
        import os, sys
        from interpretthis import Conversation, stores

        chat = Conversation("chat", store=stores.{kind}(*{arguments}, **{options}))
        chat.execute("n = 0")
        for _ in range(3):
            if os.fork() == 0:
                for _ in range(10):
                    chat.execute("n += 1").check()
                sys.exit()
        for _ in range(3):
            chat.execute("n += 1").check()
            assert os.wait()[1] == 0
        print(chat.execute("n").value)
    """)
    assert printed == "33\n"
