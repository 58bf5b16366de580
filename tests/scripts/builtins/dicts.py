def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as error:
            print(f"{type(error).__name__}: {error}")


ages = {"ann": 31, "bob": 27}
ages["cy"] = 45
ages["ann"] += 1
del ages["bob"]
ages["bob"] = 28
print(ages, len(ages), "cy" in ages, ages.get("x"), ages.get("x", 0), ages.setdefault("di", 5), ages.setdefault("di"))
print(ages.pop("di"), ages.pop("di", None), ages.popitem(), ages.copy(), list(reversed(ages)))
ages.update({"e": 1}, f=2)
ages.update([("g", 3), "hi"])
ages |= [("j", 4)]
print(
    ages, {"a": 1} | {"b": 2, "a": 3}, dict(a=1), dict(zip("ab", range(2))), dict.fromkeys("ab"), dict.fromkeys({1}, 0)
)
print({1: "int", 1.0: "float", True: "bool"}, {(1, 2): 3}[1, 2], {1: 2} == {1.0: 2}, {1: 2} != {1: 3}, {} == [])

records = [{"id": n, "name": str(n)} for n in range(3)]
records[0]["extra"] = True
del records[1]["id"]
twin = records[2].copy()
twin["more"] = twin.pop("name")
print(records, twin)

window = {}
for n in range(300):
    window[n] = n
    if len(window) > 100:
        del window[next(iter(window))]
for n in range(200, 298):
    del window[n]
print(window, window.popitem(), window)

small = {1: "a", 2: "b", 3: "c"}
keys, values, items = small.keys(), small.values(), small.items()
small[4] = "d"
print(keys, values, items, len(items), list(reversed(items)), list(reversed(values)), keys.mapping)
print(keys & {1, 9}, keys | [9], keys - {1}, keys ^ {1, 9}, [1, 9] - keys, items & {(1, "a")}, keys.isdisjoint([8]))
print(
    keys == {1, 2, 3, 4}, keys > {1}, {1} <= keys, items == items, (1, "a") in items, [1, "a"] in items, "a" in values
)
print({1: [], 2: 3}.items() ^ {1: []}.items())

proxy = keys.mapping
print(
    proxy[1], proxy.get(9), len(proxy), list(proxy.items()), proxy | {0: 0}, proxy == small, repr(proxy), proxy.copy()
)
small.clear()
small[0] = small
small[1] = small.values()
print(small)


class Lenient(dict):
    def __missing__(self, key):
        return key * 2


class Table:
    def keys(self):
        return "xy"

    def __getitem__(self, key):
        return key.upper()


print(Lenient(a=1)["b"], Lenient().get("b"), type(Lenient.fromkeys("a")).__name__, dict(Table()), {**Table()})


def rename_all(count):
    table = dict.fromkeys(range(count))
    for key in table:
        table[key + 100] = table.pop(key)
    return list(table)


def grow():
    table = {1: 1}
    for key in table:
        table[key + 1] = 1


show(
    lambda: {}["x"],
    lambda: {}[1, 2],
    lambda: {}[[]],
    lambda: {(1, []): 1},
    lambda: {}.get({}),
    lambda: {}.pop(1),
    lambda: {}.popitem(),
    lambda: {}.get(),
    lambda: dict(1),
    lambda: dict([1]),
    lambda: dict(["abc"]),
    lambda: dict({}, {}),
    lambda: {}.update({}, {}),
    lambda: {} | [],
    lambda: {} < {},
    lambda: keys[0],
    lambda: hash(keys),
    grow,
    *[lambda count=count: rename_all(count) for count in range(1, 12)],
)

rows = [{"a": n, "b": -n} for n in range(4)]
for row in rows:
    for name in "cdefghijklm" if row["a"] % 2 else "cdx":
        row[name] = len(row)
del rows[0]["c"]
print(rows, rows[1] == rows[3], [row.get("x") for row in rows])
