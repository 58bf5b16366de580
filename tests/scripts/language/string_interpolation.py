def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


name, width, price, row = "café", 8, 1234.5, {"key": [1, 2]}
print(f"{name}|{name!r}|{name!a}|{name!s:>{width}}|{price:,.2f}|{price:{width}.{1}f}|{name:}")
print(f"{name=} {width = } {price=:.1f} {name=!s} {width + 1 = !r:>4} {(width)=}")
print(f"{row["key"][0]} {f"{f"{width}"}"} {"\n".join("ab")!r} {{braces}} {{{width}}} {'{'}")
print("plain " f"{width} " "{not a field} " rf"\n{width}" f"\N{BULLET}\t.", f"", f"only text")
print(f"{width if width else 0} {(lambda: 1)()} {(n := 3)} {width != 1} {*row,} { {1: 2}[1] }")
print(f"""{
    width  # a comment
    + 1
}""")


class Shown:
    def __format__(self, spec):
        print("format", repr(spec))
        return "formatted"

    def __repr__(self):
        print("repr")
        return "shown"


def spec():
    print("spec")
    return ">7"


print(f"{Shown()} {Shown():any thing} {Shown()!r:{spec()}}")
items = [1]
print(f"{items} {items.append(2)} {items}")
attempt(lambda: f"{name:d}")
attempt(lambda: f"{None:>4}")
template = t"Hello {name!r:>{width}}, {price}{width=}"
print(template.strings, template.values)
print([(part.expression, part.conversion, part.format_spec) for part in template.interpolations])
print(list(t"a" t"b"), t"{1}", type(template).__name__)
