def show(*cases):
    for case in cases:
        try:
            print(repr(case()))
        except Exception as error:
            print(f"{type(error).__name__}: {error}")


def table(values, specs):
    for value in values:
        print("|".join(format(value, spec) for spec in specs))


table(
    [0, -7, 1234567, 2**70, True],
    ["", "5", "<+6", "*^#12x", "=8", "08,", "09,", "#_b", "#012_X", " o", "n", ".1f", "e"],
)
floats = [0.0, -0.0, 0.5, 2.5, -0.004, 1234.5678, 1e16, 1e-7, 0.125, 2.675, float("inf"), float("nan")]
table(floats, ["10", ".0f", ".2f", "z.2f", "012,.1f", ".3e", "#.0E", "g", "#g", ".3", "#", ".1%", "+G", ",.7_f", ".,"])
table([5e-324, 1.7976931348623157e308, 562949953421312.25], [".17g", ".1e", "_", ".25e"])
table([1 + 2j, -1.5j, 2j, complex(-0.0, 1e20)], ["20", ".2f", "+,.1e", "^#16", "z.3"])
table(["", "é", "abcdef"], ["4", "é>4", "^5.2", "05", ".0s"])
print(len(format(0.1, ".2000f")), format(0.1, ".60f"), format(1e23, "f"), format(0x1F40D, "^3c"), f"{None}{[1]}")

for value, specs in [
    ("a", ["d", "+", " ", "#", "z", "=5", ",", "ss"]),
    (1, [".2", "z", "s", "+c", "#c", ",x", ",_", "_n", "é", "9" * 20]),
    (1.0, ["d", ".f", ".,n", ".9999999999f", ",,"]),
    (1j, ["010", "=9", "%"]),
    (-1, ["c"]),
    ([], ["5"]),
    (None, [">5"]),
    (1, [1]),
]:
    for spec in specs:
        show(lambda: format(value, spec))
