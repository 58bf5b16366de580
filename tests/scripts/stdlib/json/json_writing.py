import io
import json

value = {"b": [1, 2.5, (None, True)], "a": {"é": "😀\x7f\x00\n\"\\/"}, "c": [], "d": {}, "e": 10**25}
print(json.dumps(value))
print(ascii(json.dumps(value, ensure_ascii=False, separators=(",", ":"), sort_keys=True)))
for indent in (0, 2, "\t"):
    print(json.dumps(value, indent=indent))
print(json.dumps({1: 0, 2.5: 0, None: 0, False: 0, float("inf"): 0}), json.dumps([float("nan"), -1e999, 1e16, -0.0]))
print(json.dumps({(1,): 0, "a": 1}, skipkeys=True), json.dumps({(1,): 0}, skipkeys=True, indent=1))
print(json.dumps({10: 0, 9: 0}, sort_keys=True), json.dumps({"s": {3}}, default=sorted))


class Number(int):
    def __repr__(self):
        return "wrong"


class Reversed(dict):
    def items(self):
        return reversed(list(super().items()))


class Row(list):
    pass


class Encoder(json.JSONEncoder):
    def default(self, o):
        return [o.real, o.imag] if isinstance(o, complex) else super().default(o)


print(json.dumps([Number(3), Reversed(a=1, b=2), Row([1]), {Number(4): 1}]), json.dumps(1j, cls=Encoder, indent=1))
print(list(Encoder(indent=1).iterencode({"a": [1, "x", [2j]], "b": {}})), Encoder().encode("é"))
for options in ({}, {"cls": Encoder}):
    stream = io.StringIO()
    print(json.dump({"a": [1]}, stream, indent=1, **options), repr(stream.getvalue()))

cycle = {"a": []}
cycle["a"].append(cycle)
for bad, options in [
    ({"a": [1, ({2},)]}, {}), (b"", {"cls": Encoder}), ({"a": {(1,): 2}}, {}), (cycle, {}), ([1j], {"default": lambda o: o}),
    ([float("nan")], {"allow_nan": False}), ({1: 0, "a": 0}, {"sort_keys": True}), (1, {"pretty": True}),
]:
    try:
        json.dumps(bad, **options)
    except (TypeError, ValueError) as error:
        print(type(error).__name__, error, error.__notes__ if hasattr(error, "__notes__") else None)
