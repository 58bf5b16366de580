import io
import json
from json.decoder import JSONDecodeError

print(json.loads(' {"a": [1, -0, 2.5, 1E3, -1e-2, 1e999, 123456789012345678901], "b": {}, "c": [true, false, null]} '))
print(ascii(json.loads(r'"\"\\\/\b\f\n\r\t\u00e9\ud83d\ude00 é"')), json.loads("[NaN, Infinity, -Infinity]"))
for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32-le"):
    print(json.loads('["é"]'.encode(encoding)), json.detect_encoding("[1]".encode(encoding)))
print(json.load(io.StringIO("[1]")), json.loads('"a\tb"', strict=False))

# Records of one shape share a key table, and must still be independent.
rows = json.loads('[{"a": 1, "b": 2}, {"a": 3, "b": 4}, {"a": 5, "b": 6}, {"a": 7}, {"ab": 8}, {"b": 9, "a": 0}]')
rows[1]["c"] = 0
del rows[2]["a"]
print(rows, [json.loads('{"k": 1, "j": 2, "k": 3}') for _ in range(3)])
print([json.loads(text) for text in [r'{"a\"": 1}', r'{"a\\": 2}', r'{"\u0061": 3}', '{"a": 4}'] * 2])
for size in (63, 64, 65, 200):
    wide = {f"key {n}": [n] * (n % 3) for n in range(size)}
    print(json.loads(json.dumps([wide] * 3)) == [wide] * 3, json.loads(str(list(range(size)))) == list(range(size)))

print(json.loads('{"a": {"b": 1}, "a": {}}', object_pairs_hook=tuple, object_hook=len))
print(json.loads('[{"a": "{\\"a\\": 1}"}, {"a": "2"}]', object_hook=lambda record: json.loads(record["a"])))
print(json.loads("[1, 1.50, NaN]", parse_int=float, parse_float=str, parse_constant=str.lower))


class Tagged(json.JSONDecoder):
    def __init__(self, tag):
        super().__init__(object_hook=lambda record: (tag, record))


print(json.loads("{}", cls=Tagged, tag="t"), json.JSONDecoder().raw_decode('é {"é": 1} rest', 2))

BAD = ["", " ", "[", "[1", "[1,]", "[1 2]", "{", "{1: 2}", "{'a': 1}", '{"a"}', '{"a":}', '{"a": 1,}', '{"a": 1 "b"']
BAD += ['"é', '"a\\', r'"\x"', r'"\u12"', '"a\nb"', "-", "1.", "01", "nul", "True", '["é",\n x]', "[] []", "\ufeff1"]
for text in BAD:
    try:
        json.loads(text)
    except JSONDecodeError as error:
        print(ascii(text), error, (error.pos, error.lineno, error.colno, error.doc == text))
for action in (lambda: json.loads(None), lambda: json.loads("1", loose=True), lambda: json.loads("1" * 5000)):
    try:
        action()
    except (TypeError, ValueError) as error:
        print(type(error).__name__, str(error)[:70])
print(json.JSONDecodeError, json.decoder.JSONDecodeError is JSONDecodeError, issubclass(JSONDecodeError, ValueError))
