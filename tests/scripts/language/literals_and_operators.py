def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


print(0b1010, 0o17, 0xFF, 1_000, 00, 1e3, 1_0.0_1e-0_1, .5, 5., 2j, 1e999, 1if True else 2)
print(9223372036854775807, 9223372036854775808, -9223372036854775808, 0xFFFF_FFFF_FFFF_FFFF_F, 0B1 << 64, 0O7777777777777777777777777)
print(2**62 * 2, 2**63, 2**-1, -(2**2), (-2) ** 2, -7 // 2, -7 % 3, 7 // -2, 7 % -3, 7 / 2, ~5, -5 >> 1, 1 << 62, 3 << 62)
print(0.0, -0.0, 0, False, (0, 0.0, False), (0.0, 0, -0.0), -0j, 1 - 0j, 0.1 + 0.2, 9007199254740993 / 1, True + True)
attempt(lambda: 1 / 0)
attempt(lambda: 1 % 0)
attempt(lambda: 1.0 // 0)
attempt(lambda: 1 << -1)
attempt(lambda: -"a")
print("a" 'b' """c""", "\x41\101\u00e9\U0001f600\N{DEGREE SIGN}\q", r"\n\"", b"\x00\n" rb"\n", "a\
b")
print({3, 1, 2}, {100, 8, 16, 24, 32}, [1, 2, 3, 4, 5, 6, 7], ..., __debug__, __name__)
ﬁ = 1
print(fi)


def fresh():
    return [1, 2, 3, 4, 5, 6, 7], {1, 2, 3}, {"a": 1}


for container in fresh():
    container.clear()
print(fresh(), 2 in [1, 2], [] in [1, 2], 3 not in (1, 2))
attempt(lambda: [] in {1, 2, 3})
nan = float("nan")
print([1 if not nan < 1 else 0, 1 if nan >= 1 else 0, 1 if nan != nan else 0, nan in [nan]])
attempt(lambda: 1 if "a" < 1 else 0)
attempt(lambda: 1 if 1 < "a" else 0)


class Truth:
    def __init__(self, value):
        self.value = value

    def __bool__(self):
        print("bool", self.value)
        return self.value

    def __lt__(self, other):
        return self


yes, no = Truth(True), Truth(False)
print((no and yes or 1), (yes or no) and 2, (no < 1 < 2) is no, not no)
if no or not (yes and no):
    print("taken")
print({5, 100, 17, 64, 8}, [n for n in {5, 100, 17, 64, 8}], list(n for n in {5, 100, 17, 64, 8}))
for n in {5, 100, 17, 64, 8}:
    print(n)
print([n in {1, "a", (2, 3)} for n in (1.0, "b", (2, 3), {1})])
