"""`expose` gives a script the named members of a live object, and nothing else."""

import dataclasses
import gc
import weakref

import pytest

from interpretthis import Config, Interpreter, LimitExceededError, StateFormatError, Tool, ToolError, expose


@dataclasses.dataclass
class Cart:
    prices: list = dataclasses.field(default_factory=list)
    card: str = "4000-1234"

    @property
    def total(self):
        return sum(self.prices)

    def add(self, price, times=1):
        self.prices += [price] * times
        return self

    async def pay(self):
        self.prices.clear()
        return "paid"

    def fail(self):
        raise KeyError("k")


def run(code, cart, *names, **options):
    return Interpreter(**options).execute(code, {"cart": expose(cart, *names)})


def test_members_are_live_and_each_use_is_a_call():
    cart = Cart()
    result = run("before = cart.total\ncart.add(2, times=2)\nbefore, cart.total", cart, "total", "add")
    assert (result.value, cart.prices) == ((0, 4), [2, 2])
    calls = [(call.name, call.arguments) for call in result.tool_calls]
    assert calls == [("Cart.total", {}), ("Cart.add", {"price": 2, "times": 2}), ("Cart.total", {})]


@pytest.mark.parametrize(
    "code",
    [
        "cart.card",
        "cart.add(1).card",
        "getattr(cart, 'card')",
        "vars(cart)['card']",
        "'{0.card}'.format(cart)",
        "cart.add.__self__.card",
        "cart.total = 1",
        "del cart.total",
        "type(cart)()",
        "cart.add.__func__(opaque, 1)",
        "cart.add.__func__(1)",
        "import copy\ncopy.deepcopy(cart).card",
    ],
)
def test_nothing_else_is_reachable(code):
    cart, other = Cart(), Cart()
    variables = {"cart": expose(cart, "total", "add"), "opaque": expose(other)}
    result = Interpreter(config=Config(strict=False)).execute(code, variables)
    assert result.error.type_name in ("AttributeError", "TypeError") and other.prices == []
    assert "4000" not in result.traceback


def test_what_a_script_can_see_of_a_handle():
    result = run("repr(cart), dir(cart), hasattr(cart, 'card')", Cart(), "total", "add", config=Config(strict=False))
    assert result.value == ("<Cart of the host>", ["add", "total"], False)
    assert "it has add, total" in run("cart.card", Cart(), "total", "add").error.message
    assert run("bool(cart)", Cart()).value is True
    assert run("bool(cart)", []).error.type_name == "TypeError"


def test_it_leaves_as_the_object():
    cart, seen = Cart(), []
    interpreter = Interpreter(tools={"get": lambda: [expose(cart), expose(cart)], "take": lambda it: seen.append(it)})
    result = interpreter.execute("a, b = get()\ntake({'cart': a})\nprint(a == b, len({a, b}))\nb")
    assert result.value is cart and seen[0]["cart"] is cart and result.stdout == "True 1\n"
    assert interpreter.get_variable("a") is cart and interpreter.fork().get_variable("a") is cart


def test_uses_are_counted_guarded_and_checked():
    limited = run("cart.total\ncart.total", Cart(), "total", config=Config(max_tool_calls=1))
    assert isinstance(limited.error, LimitExceededError)
    assert run("cart.card", Cart(), "card", tool_result_guard=lambda call, result: call.name).value == "Cart.card"
    assert "Cart.add(price, times=1)" in run("cart.add()", Cart(), "add").error.message
    failed = run("cart.fail()", Cart(), "fail")
    assert isinstance(failed.error, ToolError) and failed.error.tool_name == "Cart.fail"


@pytest.mark.parametrize("code", ["cart.pay()", "await cart.pay()"])
def test_an_async_method(code):
    assert run(code, Cart([1]), "pay").value == "paid"


def test_a_use_waits_for_the_calls_before_it():
    cart = Cart()
    tools = {"fail": Tool(cart.fail, parallelizable=True)}
    assert not run("x = fail()\ncart.add(1)", cart, "add", tools=tools).ok
    assert cart.prices == []


def test_no_use_repeats_after_a_pause():
    cart, seen = Cart(), []
    tools = {"get": lambda: expose(cart, "add", "total"), "buy": Tool(seen.append, requires_approval=True)}
    interpreter = Interpreter(tools=tools)
    paused = interpreter.execute("cart = get()\ncart.add(3)\nbuy(cart)\ncart.total")
    assert paused.pending.arguments["*"][0] is cart
    with pytest.raises(StateFormatError, match="the host's 'Cart' object"):
        interpreter.export_state()
    assert interpreter.fork().resume(paused.pending.id).value == 3
    assert seen[0] is cart


def test_a_checkpoint_names_the_variable():
    interpreter = Interpreter()
    interpreter.execute("kept = [cart]\ndel cart", {"cart": expose(Cart())}).check()
    with pytest.raises(StateFormatError, match="variable 'kept' holds a handle on the host's 'Cart' object"):
        interpreter.export_state()


def test_objects_are_let_go():
    cart, interpreter = Cart(), Interpreter()
    alive = weakref.ref(cart)
    interpreter.execute("", {"cart": expose(cart, "add")})
    del cart
    gc.collect()
    assert alive() is not None
    interpreter.execute("del cart")
    interpreter.accounted_bytes()
    interpreter.execute("")
    gc.collect()
    assert alive() is None


def test_an_object_that_holds_its_interpreter_is_collected():
    cart = Cart()
    cart.interpreter = Interpreter()
    cart.interpreter.execute("", {"cart": expose(cart, "add", "total")})
    alive = weakref.ref(cart)
    del cart
    gc.collect()
    assert alive() is None


@pytest.mark.parametrize(("name", "error"), [("totl", AttributeError), ("__len__", ValueError), (1, TypeError)])
def test_a_wrong_name_is_the_hosts_error(name, error):
    with pytest.raises(error):
        expose(Cart(), name)
