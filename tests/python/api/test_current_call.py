"""A tool can tell which call it is serving."""

import pytest

from interpretthis import Interpreter, Tool, current_call


def own_call(n):
    call = current_call()
    return call.id, call.name, call.arguments


async def own_call_async(n):
    return own_call(n)


KINDS = {
    "sync": (own_call, {}),
    "thread": (own_call, {"parallelizable": True}),
    "timed": (own_call, {"timeout": 60}),
    "async": (own_call_async, {}),
    "returns a coroutine": (lambda n: own_call_async(n), {}),
}


@pytest.mark.parametrize(("function", "options"), KINDS.values(), ids=KINDS)
def test_each_call_has_its_own_id(function, options):
    first, second = Interpreter(tools={"who": Tool(function, **options)}).execute("who(1), who(2)").value
    assert (first[1:], second[1:]) == (("who", {"n": 1}), ("who", {"n": 2})) and first[0] != second[0]
    assert current_call() is None


@pytest.mark.parametrize(("function", "options"), KINDS.values(), ids=KINDS)
def test_the_id_is_the_one_that_was_approved(function, options):
    tools, shown = {"who": Tool(function, requires_approval=True, **options)}, []
    approved = Interpreter(tools=tools, approver=lambda call: shown.append(call.id) or True).execute("who(1)")
    assert [approved.value[0]] == shown
    interpreter = Interpreter(tools=tools)
    pending = interpreter.execute("who(1)").pending
    assert interpreter.resume(pending.id).value[0] == pending.id


def test_an_inner_run_leaves_the_outer_call():
    def outer():
        inner = Interpreter(tools={"who": own_call}).execute("who(1)").value
        return inner[1], current_call().name

    assert Interpreter(tools={"outer": outer}).execute("outer()").value == ("who", "outer")
