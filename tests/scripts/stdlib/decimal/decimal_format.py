from decimal import Decimal as D


def show(*thunks):
    for thunk in thunks:
        try:
            print(repr(thunk()))
        except Exception as error:
            print(f"{type(error).__name__}: {error}")


numbers = [D(text) for text in ("0", "-0.004", "1234567.895", "1E+7", "0E-9", "9.9999", "1.5e-7", "-inf", "nan")]
for spec in ["", "f", ".2f", ",.2f", "z.1f", ">14,.1f", "*^+13.3", "012,.1f", "=+9.0f", "e", ".2E", ".3g", ".1%", "n", "_._f", "#.0f"]:
    print(repr(spec), [format(number, spec) for number in numbers])
print(f"${D('19.5'):>8.2f}", "%s %.1f %d" % (D("2.50"), D("2.25"), D("7.9")), "{!r:>16}".format(D(1)))
show(*[lambda spec=spec: format(D(1), spec) for spec in ("d", "s", "<05", ",n", ".f", "z+")])
