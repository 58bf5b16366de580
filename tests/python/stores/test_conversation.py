"""A conversation's runs, pauses and claims. Another process is played by a store object that shares no cache."""

import asyncio
import pickle
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest
from store_support import KEY

from interpretthis import (
    Config,
    ConflictError,
    Conversation,
    ExecutionCancelledError,
    OutcomeUnknownError,
    StateFormatError,
    StoreError,
    Tool,
    current_call,
    expose,
)
from interpretthis.stores import MemoryStore, SQLiteStore, _cache


class DictStore:
    """The protocol at its smallest. It counts the data that it sends, and can be made to fail."""

    def __init__(self, rows=None):
        self.rows = {} if rows is None else rows
        self.sent = 0
        self.before_save = lambda: None

    def load(self, id, known=None):
        self.sent += id in self.rows and self.rows[id][0] != known
        return self.rows.get(id)

    def save(self, id, revision, data, expected):
        self.before_save()
        if self.rows.get(id, [None])[0] != expected:
            return False
        self.rows[id] = revision, data
        return True

    def delete(self, id):
        self.rows.pop(id, None)


@pytest.fixture
def store():
    return DictStore()


@pytest.fixture
def paid():
    return []


@pytest.fixture
def chat(store, paid):
    return Conversation("chat", store=store, tools=paying(paid.append))


def paying(function):
    return {"pay": Tool(lambda cents: function(cents), requires_approval=True)}


def elsewhere(store, **options):
    _cache.SHARED.clear()
    return Conversation("chat", store=DictStore(store.rows), **options)


def crash(cents):
    raise KeyboardInterrupt


def crashed(chat, code="receipt = pay(5)"):
    call = chat.execute(code).pending
    with pytest.raises(KeyboardInterrupt):
        chat.resume(call.id, tools=paying(crash))
    return call


def test_variables_belong_to_one_id_in_one_store(chat, store):
    assert chat.execute("total = first + 1\n1 / 0", {"first": 1}).error.type_name == "ZeroDivisionError"
    assert Conversation("other", store=store).state_keys() == []
    assert Conversation("chat", store=DictStore()).state_keys() == []
    assert (chat.state_keys(), chat.get_variable("total")) == (["first", "total"], 2)
    assert [problem.kind for problem in chat.validate("total + missing")] == ["name"]
    assert "def pay(cents)" in chat.describe()
    chat.delete()
    assert store.rows == {} and chat.execute("total").error.type_name == "NameError"


def test_it_takes_an_interpreters_options(store):
    options = {"approver": lambda call: True, "tool_result_guard": lambda call, result: result + 1}
    chat = Conversation("chat", store=store, tools=paying(abs), config=Config(max_tool_calls=1), **options)
    assert chat.execute("pay(1)").value == 2
    assert chat.execute("pay(1), pay(2)").error.limit_name == "max_tool_calls"
    with pytest.raises(TypeError, match="tool_result_gaurd"):
        Conversation("chat", store=store, tool_result_gaurd=print)


@pytest.mark.parametrize(
    ("id", "options", "cause"),
    [
        (None, {}, "must be a string"),
        ("", {}, "from 1 to 1024 bytes"),
        ("a", {"store": "agent.db"}, "must be a Store"),
        ("a", {"store": MemoryStore}, "must be a Store"),
        ("a", {"key": "text"}, "key must be bytes"),
        ("a", {"key": b""}, "key"),
    ],
)
def test_mistakes_are_refused_at_once(store, id, options, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        Conversation(id, **{"store": store} | options)


def test_a_state_that_is_in_this_process_is_not_loaded_again(chat, store, monkeypatch):
    chat.execute("n = 0")
    with monkeypatch.context() as patch:
        patch.delattr("interpretthis.Interpreter.import_state")
        for _ in range(3):
            call = Conversation("chat", store=store, tools=paying(abs)).execute("n += pay(1)").pending
            assert chat.pending == call
            chat.resume(call.id, result=1).check()
        assert (chat.get_variable("n"), store.sent) == (3, 0)


def test_a_kept_state_serves_the_hooks_of_whoever_runs_it(store):
    def chat(answer):
        hooks = {"approver": lambda call: answer, "tool_result_guard": lambda call, result: (answer, result)}
        return Conversation("chat", store=store, tools=paying(abs), **hooks)

    assert chat(True).execute("pay(1)").value == (True, 1)
    assert "not today" in chat("not today").execute("pay(1)").traceback


def test_a_kept_state_follows_options_that_the_host_has_changed_in_place(store):
    modules, converters = {"rates": "VAT = 19"}, {range: list}
    Conversation("chat", store=store, modules=modules, converters=converters).execute("n = 1").check()
    modules["rates"], converters[range] = "VAT = 20", len
    chat = Conversation("chat", store=store, modules=modules, converters=converters)
    assert chat.execute("import rates\nrates.VAT, rows", {"rows": range(3)}).value == (20, 3)


def test_the_cache_is_no_way_round_a_policy_or_a_runs_tools(store):
    Conversation("chat", store=store, config=Config(strict=False)).execute("f = lambda x: x.__dict__").check()
    with pytest.raises(StateFormatError, match="__dict__"):
        Conversation("chat", store=store).execute("1")
    Conversation("tools", store=store, tools={"secret": lambda: 1}).execute("kept = secret\nkept()").check()
    assert Conversation("tools", store=store).execute("kept()").error.type_name == "NameError"


@pytest.mark.parametrize(
    ("saved_with", "loaded_with", "cause"),
    [(KEY, None, "no key was given"), (None, KEY, "unsigned"), (KEY, KEY[::-1], "another key")],
)
def test_the_key_must_be_the_same(store, saved_with, loaded_with, cause):
    Conversation("chat", store=store, key=saved_with).execute("n = 1")
    with pytest.raises(StateFormatError, match=cause):
        Conversation("chat", store=store, key=loaded_with).execute("n = 2")
    assert Conversation("chat", store=store, key=saved_with).get_variable("n") == 1


@pytest.mark.parametrize("key", [None, KEY])
def test_a_damaged_or_misplaced_state_is_refused_and_can_be_deleted(store, key):
    Conversation("other", store=store, key=key).execute("n = 1")
    _, data = store.rows["other"]
    store.rows["chat"] = "copied", data
    with pytest.raises(StateFormatError, match="copied from another id"):
        Conversation("chat", store=store, key=key).execute("n")
    other = Conversation("other", store=store, key=key)
    for position in range(len(data)):
        for damaged in data[:position], data[:position] + bytes([data[position] ^ 1]) + data[position + 1 :]:
            store.rows["other"] = "damaged", damaged
            with pytest.raises(StateFormatError, match="'other' cannot be loaded"):
                other.execute("n")
    other.delete()
    assert other.execute("1").ok


def overtake(store, code):
    """Has another process run a script just before the next save."""

    def once():
        store.before_save = lambda: None
        elsewhere(store).execute(code).check()

    store.before_save = once


def test_a_script_without_effects_that_is_overtaken_runs_again(chat, store):
    chat.execute("seen = []")
    overtake(store, "seen.append('other')")
    assert chat.execute("seen.append('sync')\nprint(seen)").stdout == "['other', 'sync']\n"
    overtake(store, "seen.append('other')")
    assert asyncio.run(chat.execute_async("seen.append('async')\nseen[2:]")).value == ["other", "async"]


@pytest.mark.parametrize("effect", ["tool()", "print()", "try: pay(1)\nexcept PermissionError: pass"])
def test_a_script_with_effects_that_is_overtaken_is_a_conflict(store, effect):
    done = []
    tools = {"tool": lambda: done.append(1), **paying(abs)}
    chat = Conversation("chat", store=store, tools=tools, approver=done.append)
    overtake(store, "winner = 'other'")
    with pytest.raises(ConflictError, match="changed or deleted") as caught:
        chat.execute(f"winner = 'this'\n{effect}\nwinner", on_output=done.append)
    assert pickle.loads(pickle.dumps(caught.value)).result.value == "this"
    assert (len(done), chat.get_variable("winner")) == (1, "other")


@pytest.mark.parametrize("wrap", [lambda rows: rows, lambda rows: {"pages": [rows]}], ids=["alone", "nested"])
def test_a_script_that_has_used_up_a_generator_is_not_run_again(chat, store, wrap):
    overtake(store, "rows = 'other'")
    with pytest.raises(ConflictError):
        chat.execute("len(rows)", {"rows": wrap(row for row in range(3))})


def test_a_run_does_not_bring_back_what_was_deleted_meanwhile(chat, store):
    chat.execute("secret = 1")
    with pytest.raises(ConflictError):
        chat.execute("delete()", tools={"delete": chat.delete})
    assert store.rows == {}


def test_a_failed_save_leaves_the_earlier_state_here_too(chat, store):
    def fail():
        raise StoreError("the disk is full")

    chat.execute("n = 1")
    store.before_save = fail
    with pytest.raises(StoreError) as caught:
        chat.execute("n = 2\nn")
    assert (caught.value.result.value, chat.get_variable("n")) == (2, 1)


def test_threads_and_tasks_take_turns(tmp_path):
    store = SQLiteStore(tmp_path / "agent.db")
    code = "before = n\nwait()\nn = before + 1\nn"

    def chat():
        return Conversation("chat", store=store, tools={"wait": lambda: time.sleep(0.001)})

    async def tasks():
        return [result.value for result in await asyncio.gather(*(chat().execute_async(code) for _ in range(40)))]

    chat().execute("n = 0")
    with ThreadPoolExecutor(4) as pool:
        threads = pool.map(lambda _: chat().execute(code).value, range(20))
        in_order = asyncio.run(tasks())
    assert in_order == sorted(in_order) and sorted([*in_order, *threads]) == list(range(1, 61))


def test_a_tool_cannot_wait_for_its_own_conversation(chat):
    tools = {"again": Tool(lambda: chat.execute("1"), parallelizable=True), "look": chat.state_keys}
    assert "still running" in chat.execute("n = 1\nagain()", tools=tools).traceback
    assert chat.execute("m = 1\nlook()", tools=tools).value == ["n"]


def test_a_cancelled_task_stores_nothing_and_frees_its_turn(chat):
    async def main():
        started = asyncio.Event()

        async def hang():
            started.set()
            await asyncio.Event().wait()

        running = asyncio.create_task(chat.execute_async("n = 2\nhang()", tools={"hang": hang}))
        waiting, last = (asyncio.create_task(chat.execute_async(code)) for code in ("n = 3", "n"))
        await started.wait()
        with pytest.raises(RuntimeError, match="use the async method"):
            chat.execute("n = 4")
        waiting.cancel()
        running.cancel()
        return (await last).value

    chat.execute("n = 1")
    assert asyncio.run(main()) == 1


def test_cancel_stops_a_script_and_keeps_its_variables(chat):
    result = chat.execute("n = 1\nstop()\nfor _ in iter(int, 1): pass", tools={"stop": chat.cancel})
    assert isinstance(result.error, ExecutionCancelledError) and chat.get_variable("n") == 1


def test_a_paused_run_goes_on_elsewhere_once(chat, store, paid):
    first = chat.execute("print('before')\npay(1)\npay(2)\nprint('after')").pending
    with pytest.raises(ConflictError, match="is paused"):
        chat.execute("1")
    second = elsewhere(store, tools=paying(paid.append)).resume(first.id).pending
    with pytest.raises(ConflictError, match="resumed or abandoned already"):
        chat.resume(first.id)
    assert chat.pending == second and chat.claim is None
    assert asyncio.run(chat.resume_async(second.id)).stdout == "after\n"
    assert (paid, chat.pending) == ([1, 2], None)


def test_a_paused_run_can_be_refused_or_abandoned(chat, store, paid):
    assert chat.resume(chat.execute("n = 1\npay(1)").pending.id, error="too much").error.message == "too much"
    chat.execute("n = 2\npay(1)")
    elsewhere(store).abandon()
    assert (chat.execute("n").value, paid) == (1, [])
    Conversation("absent", store=store).abandon()
    assert list(store.rows) == ["chat"]


def test_the_call_is_claimed_before_its_tool_runs(chat, store):
    call, before = chat.execute("pay(1)").pending, datetime.now(UTC)
    claims = []
    chat.resume(call.id, tools=paying(lambda cents: claims.append(elsewhere(store).claim))).check()
    assert claims[0].call == call and before <= claims[0].since <= datetime.now(UTC)


def test_a_call_whose_claim_is_not_stored_does_not_run(chat, store, paid):
    call = chat.execute("pay(1)").pending
    store.before_save = lambda: 1 / 0
    with pytest.raises(ZeroDivisionError):
        chat.resume(call.id)
    assert (paid, chat.pending) == ([], call)


@pytest.mark.parametrize(
    "mistake",
    [{"result": object()}, {"result": 1, "error": "no"}, {"tools": {"pay": Tool(lambda: 1, requires_approval=True)}}],
)
def test_a_resume_that_never_reaches_the_call_gives_the_claim_back(chat, paid, mistake):
    call = chat.execute("pay(1)").pending
    for resume in chat.resume, lambda *id, **options: asyncio.run(chat.resume_async(*id, **options)):
        with pytest.raises((TypeError, StateFormatError)):
            resume(call.id, **mistake)
        assert chat.pending == call
    assert chat.resume(call.id).ok and paid == [1]


def test_a_limit_on_the_way_back_leaves_the_run_paused(chat):
    call = chat.execute("for _ in range(9999): pass\npay(1)").pending
    assert chat.resume(call.id, config=Config(max_operations=99)).error.limit_name == "max_operations"
    assert chat.pending == call


def test_a_task_that_is_cancelled_as_it_claims_gives_the_claim_back(chat, store, paid):
    call, is_claiming, may_go_on = chat.execute("pay(1)").pending, threading.Event(), threading.Event()
    store.before_save = lambda: (is_claiming.set(), may_go_on.wait())

    async def main():
        task = asyncio.create_task(chat.resume_async(call.id))
        await asyncio.to_thread(is_claiming.wait)
        task.cancel()
        may_go_on.set()
        await asyncio.wait([task])

    asyncio.run(main())
    assert (paid, chat.pending) == ([], call)


def test_a_task_that_is_cancelled_in_the_tool_leaves_the_outcome_unknown(chat):
    call = chat.execute("pay(1)").pending

    async def main():
        async def hang(cents):
            task.cancel()
            await asyncio.Event().wait()

        task = asyncio.create_task(chat.resume_async(call.id, tools={"pay": Tool(hang, requires_approval=True)}))
        await asyncio.wait([task])

    asyncio.run(main())
    assert chat.claim.call == call


def test_an_unknown_outcome_is_settled(chat, paid):
    assert chat.settle(crashed(chat).id, result="found").ok and chat.get_variable("receipt") == "found"
    assert asyncio.run(chat.settle_async(crashed(chat).id, error="never sent")).error.message == "never sent"
    assert paid == []
    assert chat.settle(crashed(chat).id, run_again=True).ok and paid == [5]
    crashed(chat)
    chat.abandon()
    assert chat.claim is None and chat.execute("1").ok


def test_a_settlement_that_fails_leaves_the_outcome_unknown(chat):
    call = crashed(chat, "for _ in range(9999): pass\npay(1)")
    claim = chat.claim
    for mistake in {}, {"result": 1, "run_again": True}, {"result": object()}, {"error": "no", "tols": {}}:
        with pytest.raises(TypeError):
            chat.settle(call.id, **mistake)
    assert not chat.settle(call.id, result=1, config=Config(max_operations=99)).ok
    assert chat.claim == claim
    with pytest.raises(OutcomeUnknownError):
        chat.execute("1")


def test_only_a_claimed_call_is_settled(chat):
    with pytest.raises(ConflictError, match="nothing to settle"):
        chat.settle(chat.execute("pay(1)").pending.id, run_again=True)


def test_a_slow_process_whose_call_was_settled_stores_nothing(chat, store):
    call = chat.execute("receipt = pay(1)").pending

    def slow(cents):
        elsewhere(store, tools=paying(abs)).settle(call.id, result="settled")

    with pytest.raises(ConflictError):
        chat.resume(call.id, tools=paying(slow))
    assert chat.get_variable("receipt") == "settled"


def test_a_call_that_is_run_again_has_the_same_id(chat, store):
    call = crashed(chat)
    settled = elsewhere(store, tools=paying(lambda cents: current_call().id))
    settled.settle(call.id, run_again=True).check()
    assert settled.get_variable("receipt") == call.id


def test_a_variable_that_cannot_be_saved_loses_no_other(chat, store):
    result = chat.execute("n = 1\nboxed = [handle]\nprint('out')", {"handle": expose(object())})
    assert result.ok and result.stdout == "out\n"
    assert sorted(pickle.loads(pickle.dumps(result)).not_kept) == ["boxed", "handle"]
    assert "could not be saved" in result.stderr and "boxed: " in result.stderr
    assert chat.state_keys() == elsewhere(store).state_keys() == ["n"]
    later = chat.execute("n")
    assert (later.value, later.stderr, later.not_kept) == (1, "", {})


def test_a_paused_run_that_cannot_be_saved_goes_on_only_here(chat, store, paid):
    chat.execute("n = 1")
    code, tools = "pay(get().real)", {"get": lambda: expose(5j, "real")}
    assert chat.resume(chat.execute(code, tools=tools).pending.id, tools=tools).ok and paid == [0.0]

    result = chat.execute(code, tools=tools)
    assert "the paused run" in result.stderr
    other = elsewhere(store, tools=tools | paying(paid.append))
    with pytest.raises(StateFormatError, match="only the process that began it"):
        other.resume(result.pending.id)
    other.abandon()
    assert (other.execute("n").value, paid) == (1, [0.0])
