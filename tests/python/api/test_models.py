"""A pydantic model shows a script what its serializer shows, and nothing else."""

import collections
import dataclasses
import enum
import json
from datetime import UTC, date, datetime
from decimal import Decimal
from typing import Annotated, Any

import pydantic
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pydantic import BaseModel, Field, SecretStr

from interpretthis import Config, Interpreter, Tool


class Tier(enum.Enum):
    GOLD = "gold"


class Public(BaseModel):
    name: str


class Stored(Public):
    password: str


class Reply(BaseModel):
    user: Public
    others: dict[str, list[Public | None]] = {}


class Masked(BaseModel):
    card: str

    @pydantic.field_serializer("card")
    def _mask(self, card):
        return "****" + card[-4:]


class MaskedInJson(BaseModel):
    card: Annotated[str, pydantic.PlainSerializer(lambda card: card[-4:], when_used="json")]


class Trimmed(BaseModel):
    name: str
    password: str

    @pydantic.model_serializer
    def _dump(self):
        return {"name": self.name}


class Overriding(BaseModel):
    name: str
    password: str

    def model_dump(self, **options):
        return super().model_dump(**options | {"exclude": {"password"}})


class Sparse(BaseModel):
    name: str
    nickname: str | None = Field(None, exclude_if=lambda nickname: nickname is None)


class Aliased(BaseModel, serialize_by_alias=True):
    user_id: int = Field(alias="userId")


class Order(BaseModel, extra="allow"):
    order_id: int = Field(serialization_alias="orderId")
    tier: Tier
    total: Decimal
    day: date
    rate: float = 1e-7
    note: str | None = None
    lines: list[Public] = []
    tags: set[int] = set()

    @pydantic.computed_field
    @property
    def count(self) -> int:
        return len(self.lines)


@pydantic.dataclasses.dataclass
class Login:
    name: str
    token: str = Field(exclude=True)


ORDER = Order(order_id=1, tier="gold", total="1.50", day="2026-01-02", lines=[{"name": "é"}], tags={3}, _id=7)
MODELS = [
    Reply(user=Stored(name="a", password="p"), others={"k": [Stored(name="b", password="p"), None]}),
    Masked(card="4000123412341234"),
    MaskedInJson(card="4000123412341234"),
    Trimmed(name="a", password="p"),
    Sparse(name="a"),
    Sparse(name="a", nickname="b"),
    Aliased(userId=1),
    ORDER,
    ORDER.model_copy(update={"rate": float("inf")}),
    pydantic.create_model("Odd", __config__={"extra": "allow"})(**{"__class__": 1, "a-b": 2, "from": 3}),
]


def run(code, value, **options):
    interpreter = Interpreter(**options)
    interpreter._stress_collector()
    return interpreter.execute(code, {"x": value})


@pytest.mark.parametrize("model", MODELS, ids=lambda model: type(model).__name__)
@pytest.mark.parametrize("call", ["model_dump()", "model_dump(mode='json')", "model_dump_json()"])
def test_the_dumps_are_pydantic_s(model, call):
    assert run(f"repr(x.{call})", model).check().value == repr(eval(f"model.{call}"))


@pytest.mark.parametrize(
    "code",
    [
        "x.tier.name, x.total * 2, x.day.year, x.lines[0].name, x.count, x._id",
        "str(x.lines[0]), repr(x.lines)",
        "dict(x.lines[0])",
        "repr(x.model_dump(by_alias=True, exclude_none=True, exclude={'day'}))",
        "repr(x.model_dump(exclude_unset=True))",
        "x.model_dump(mode='json', by_alias=True, include={'order_id', 'lines', 'tier'})",
        "x.lines[0].model_dump_json(), x.lines[0].model_dump_json(indent=2)",
        "x == x.model_copy(deep=True), x.lines[0].model_copy(update={'name': 'b'}).model_dump()",
    ],
)
def test_a_script_gets_what_the_host_would(code):
    assert run(code, ORDER).check().value == eval(code, {"x": ORDER})


@pytest.mark.parametrize("use", ["x.count", "x.model_dump()", "x.model_dump_json()"])
def test_what_the_host_worked_out_is_not_given_once_it_is_stale(use):
    assert "that it has" in run(f"x.lines.clear()\n{use}", ORDER).error.message


def test_a_plain_model_can_be_changed_and_dumped():
    assert run("x.name = 'b'\nx.model_dump()", Public(name="a")).value == {"name": "b"}


def test_an_overridden_dump_hides_from_every_route():
    model = Overriding(name="a", password="hunter2")
    assert run("repr(x), x.model_dump(mode='json')", model).value == ("Overriding(name='a')", {"name": "a"})
    assert not run("x.model_dump_json()", model).ok


def test_a_dataclass_of_pydantic_s_follows_its_serializer():
    assert run("repr(x), hasattr(x, 'token')", Login("a", "t")).value == ("Login(name='a')", False)


def test_a_model_s_own_text_is_given_only_if_it_hides_nothing():
    class Chatty(BaseModel):
        name: str
        token: str = Field("", exclude=True)

        def __str__(self):
            return self.name + self.token

    class Named(Public):
        def __str__(self):
            return self.name

    assert run("str(x)", Named(name="a")).value == "a"
    assert "has its own text" in run("str(x)", Chatty(name="a", token="t")).error.message


def test_models_that_differ_only_in_what_is_hidden_are_not_called_equal():
    pair = [Masked(card="11112222"), Masked(card="33332222")]
    assert "only the host can tell" in run("x[0] == x[1]", pair).error.message


def test_secrets_addresses_and_urls_enter():
    class Account(BaseModel):
        key: SecretStr
        site: pydantic.HttpUrl
        owner: pydantic.NameEmail

    account = Account(key="hunter2", site="https://example.com/a", owner="Ada <ada@example.com>")
    shown = run("str(x.key), repr(x.key), x.site, x.owner, x.model_dump_json()", account).check().value
    assert shown == ("*" * 10, repr(account.key), str(account.site), str(account.owner), account.model_dump_json())
    for use in ("x.key.get_secret_value()", "len(x.key)", "x.key == 'hunter2'", "send(x.key)"):
        assert run(use, account, tools={"send": print}).error.type_name == "TypeError"


def test_a_model_goes_back_to_a_tool_only_if_it_can_be_made_again():
    class Stamped(BaseModel):
        at: Annotated[datetime, pydantic.PlainSerializer(datetime.timestamp)]

    class Hashed(BaseModel):
        password: Annotated[str, pydantic.AfterValidator(lambda text: f"hash({text})")]

    def passed_back(model):
        got = []

        def take(value):
            got.append(value)

        take.__annotations__["value"] = type(model)
        result = run("take(x)", model, tools={"take": take})
        return got[0] if result.ok else result.error.message

    for model in (ORDER, Sparse(name="a"), Aliased(userId=1), Stamped(at=datetime(2026, 1, 2, tzinfo=UTC))):
        assert passed_back(model) == model
    for model in (Masked(card="4000123412341234"), Trimmed(name="a", password="p"), Hashed(password="p")):
        assert "cannot go back to the host" in passed_back(model)


def test_a_model_goes_back_with_the_fields_that_were_set():
    class Patch(BaseModel):
        name: str | None = None
        email: str | None = None
        count: int = 3

    def apply(patch: Patch):
        return patch.model_dump(exclude_unset=True)

    for change, more in {
        "": {},
        "x.email = None": {"email": None},
        "x.count += 1": {"count": 4},
        "x = x.model_copy(update={'count': 3})": {"count": 3},
        "x.model_copy().count = 5": {},
    }.items():
        assert run(f"{change}\napply(x)", Patch(name="a"), tools={"apply": apply}).value == {"name": "a"} | more
    paused = Interpreter(tools={"apply": Tool(apply, requires_approval=True)})
    call = paused.execute("apply(x)", {"x": Patch(name="a")}).pending
    paused.import_state(paused.export_state())
    assert paused.resume(call.id).value == {"name": "a"}


class Token(pydantic.RootModel[str]):
    pass


class Tokens(pydantic.RootModel[list[str]]):
    pass


class Key(str):
    pass


class Holder(BaseModel):
    part: Any

    def __str__(self):
        return str(self.part)


class Deriving(BaseModel):
    @pydantic.computed_field
    def part(self) -> Stored:
        return Stored(name="a", password="s3cr3t")


@pytest.mark.parametrize(
    "model",
    [
        Holder(part=Stored(name="a", password="s3cr3t")),
        Holder(part=Holder(part={"a": [Stored(name="a", password="s3cr3t")]})),
        Holder(part=Token("s3cr3t")),
        Holder(part=Tokens(["s3cr3t"])),
        Holder(part=Key("s3cr3t")),
        Holder(part={Key("s3cr3t"): 1}),
        Deriving(),
    ],
)
def test_what_a_converter_hides_is_not_in_the_model_around_it(model):
    converters = dict.fromkeys([Stored, Token, Tokens, Key], lambda _: "hidden")
    assert "hidden" in run("repr(x.part)", model, converters=converters).value
    for use in ("str(x)", "x.model_dump()", "x.model_dump(mode='json')", "x.model_dump_json()"):
        assert "s3cr3t" not in repr(run(use, model, converters=converters).value)
    interpreter = Interpreter(converters=converters)
    interpreter.execute("", {"x": model}).check()
    assert b"s3cr3t" not in interpreter.export_state()


@pytest.mark.parametrize("kind", ["dataclass", "named tuple", "list", "dict"])
def test_what_a_converter_hides_is_not_in_the_text_of_another_holder(kind):
    class Password:
        def __repr__(self):
            return "s3cr3t"

    def holding(part):
        own = {"__repr__": lambda _: f"<{part!r}>", "__str__": lambda _: f"({part!r})"}
        if kind == "dataclass":
            return dataclasses.make_dataclass("Holder", ["part"], namespace=own, repr=False)(part)
        if kind == "named tuple":
            return type("Holder", (collections.namedtuple("Holder", "part"),), own)(part)
        return type("Holder", (list,), own)([part]) if kind == "list" else type("Holder", (dict,), own)(part=part)

    converters = {Password: lambda _: "hidden"}
    assert run("repr(x), str(x)", holding([1]), converters=converters).value == ("<[1]>", "([1])")
    interpreter = Interpreter(converters=converters)
    interpreter.execute("", {"x": holding([{"deep": Password()}])}).check()
    for use in ("repr(x)", "str(x)", "f'{x}'"):
        assert interpreter.execute(use).error.type_name == "TypeError"
    assert b"s3cr3t" not in interpreter.export_state()


def test_a_converter_does_not_undo_a_mask_or_touch_other_models():
    class Login(BaseModel):
        token: Annotated[Token, pydantic.PlainSerializer(lambda _: "***")]

    converters = {Token: lambda token: token.root}
    assert run("x.token", Login(token="s3cr3t"), converters=converters).value == "***"
    assert run("x.model_dump_json()", ORDER, converters=converters).value == ORDER.model_dump_json()


# Generated classes, each of whose fields either shows its text or hides it in one of pydantic's ways.

SECRET = "s3cr3t"


def masking(annotation):
    return Annotated[annotation, pydantic.PlainSerializer(lambda _: "***")]


def leaves():
    return st.sampled_from(
        [
            (str, "shown"),
            (int, 7),
            (date, date(2026, 1, 2)),
            (Tier, Tier.GOLD),
            (Annotated[str, Field(serialization_alias="Other")], "shown"),
            (SecretStr, SecretStr(SECRET)),
            (masking(str), SECRET),
            (Public, Stored(name="shown", password=SECRET)),
            (Trimmed, Trimmed(name="shown", password=SECRET)),
            (Any, Masked(card=SECRET + "1234")),
        ]
    )


@st.composite
def records(draw, inner):
    fields = {f"f{index}": each for index, each in enumerate(draw(st.lists(inner, min_size=1, max_size=3)))}
    hiding = draw(st.sampled_from([None, Field(exclude=True), Field(exclude_if=bool)]))
    if hiding:
        fields["hidden"] = Annotated[str, hiding], SECRET
    annotations, values = ({name: each[part] for name, each in fields.items()} for part in (0, 1))
    namespace = {"__annotations__": annotations}
    if draw(st.booleans()):
        namespace["__str__"] = lambda self: repr(vars(self))
    kind = draw(st.sampled_from(["model", "pydantic dataclass", "dataclass"]))
    if kind == "model":
        cls = type(BaseModel)("Made", (BaseModel,), namespace | {"__module__": __name__})
    else:
        cls = (dataclasses.dataclass if kind == "dataclass" else pydantic.dataclasses.dataclass)(
            type("Made", (), namespace)
        )
    return cls, cls(**values)


def containers(inner):
    return inner.flatmap(
        lambda each: st.sampled_from(
            [
                (list[each[0]], [each[1]] * 2),
                (dict[str, each[0]], {"k": each[1]}),
                (tuple[each[0], int], (each[1], 1)),
                (each[0] | None, each[1]),
                (masking(each[0]), each[1]),
            ]
        )
    )


SEARCH = """
import copy, dataclasses
def routes(value):
    uses = [repr, str, format, vars, dir, dict, copy.deepcopy, dataclasses.asdict]
    uses += [lambda it: it.model_dump(), lambda it: it.model_dump(mode="json"), lambda it: it.model_dump_json()]
    uses += [lambda it: it.model_dump(by_alias=True), lambda it: it.hidden, lambda it: it.get_secret_value()]
    for use in uses:
        try:
            yield repr(use(value))
        except Exception as error:
            yield str(error)
    parts = vars(value) if dataclasses.is_dataclass(value) else value
    for part in parts.values() if type(parts) is dict else parts if type(parts) in (list, tuple) else ():
        yield from routes(part)
repr(x.model_dump()), x.model_dump_json(), list(routes(x)), x
"""


@pytest.mark.filterwarnings("ignore:The .serialization_alias. attribute")
@settings(derandomize=True, deadline=None, max_examples=120, suppress_health_check=list(HealthCheck))
@given(st.recursive(leaves(), lambda inner: records(inner) | containers(inner), max_leaves=5))
def test_nothing_that_the_dump_hides_is_reachable(field):
    model = pydantic.create_model("Outer", field=(field[0], ...))(field=field[1])
    assert SECRET not in model.model_dump_json() + repr(model.model_dump())
    interpreter = Interpreter(config=Config(strict=False))
    dump, text, *seen = interpreter.execute(SEARCH, {"x": model}).check().value
    assert dump == repr(model.model_dump()) and json.loads(text) == json.loads(model.model_dump_json())
    assert SECRET not in repr(seen)
    assert SECRET.encode() not in interpreter.export_state()
