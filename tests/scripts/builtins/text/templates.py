def show(*cases):
    for case in cases:
        try:
            print(repr(case()))
        except Exception as error:
            print(f"{type(error).__name__}: {error}")


class Point:
    x, tags = 3, {"a": [1, 2], 0: "zero"}

    def __format__(self, spec):
        return f"<{spec}>" if spec != "bad" else 1


class Defaults(dict):
    def __missing__(self, key):
        return key.upper()


show(
    lambda: "{} {}".format(1, "é"),
    lambda: "{1}{0}{1}".format("a", "b"),
    lambda: "{{{a}}}".format(a=None),
    lambda: "{0.x} {0.tags[a][1]} {0.tags[0]}".format(Point()),
    lambda: "{!r:>6}{!a}{!s}".format("é", "é", 1.0),
    lambda: "{:{}.{}f}".format(2.5, 7, 2),
    lambda: "{:a{w}}".format(Point(), w=4),
    lambda: "{a} {b}".format_map(Defaults(a=1)),
    lambda: "{[:]}".format({":": 1}),
)
for (
    template
) in "{ } {0 {0: {0! {0!r {0!rr} {0!x} {a{} {3} {k} {}{0} {0}{} {0.} {0[} {0[]} {0[0]a} {0.y} {:{:{}}} {2:bad}".split():
    show(lambda: template.format([1], 2, Point()))
show(
    lambda: "{}".format_map({}),
)

show(
    lambda: "%s|%5s|%-5s|%.1s|%05s" % ("é", "é", 1, "éa", None),
    lambda: "%r %a %%" % ("é", "é"),
    lambda: "%d %i %+d % d %05d %-5d| %.3d %08.3d" % (1.9, True, 1, 1, -42, 7, 5, -5),
    lambda: "%x %#X %#o %#.3x %ld" % (255, 255, 8, 5, 2**70),
    lambda: "%f %.2f %10.3e %g %#g %G %010f" % (1, 2.675, 1e5, 1e-5, 1.0, 1e20, float("inf")),
    lambda: "%c%3c" % (0x1F40D, "é"),
    lambda: "%*d|%*d|%.*f" % (4, 1, -4, 1, 1, 0.25),
    lambda: "%(a)s %(b(c))05.1f" % {"a": (1,), "b(c)": 2},
    lambda: "%s" % [1],
    lambda: "%s" % ((1, 2),),
    lambda: "" % {},
)
show(
    lambda: "%" % (),
    lambda: "%(a" % {},
    lambda: "%(a)s" % 1,
    lambda: "%(a)s" % {},
    lambda: "%s %s" % 1,
    lambda: "" % 1,
    lambda: "%y" % 1,
    lambda: "%é" % 1,
    lambda: "%d" % "a",
    lambda: "%x" % 1.0,
    lambda: "%f" % "a",
    lambda: "%c" % "ab",
    lambda: "%c" % 1.0,
    lambda: "%c" % -1,
    lambda: "%*d" % ("a", 1),
    lambda: "%.9999999999d" % 1,
    lambda: "%d" % float("nan"),
)
show(
    lambda: b"%s %b %5.1s %d %r %c%c" % (b"\xff", bytearray(b"a"), b"xy", 3, "é", 255, b"a"),
    lambda: b"%(k)x" % {b"k": 255},
    lambda: bytearray(b"%.1f") % 2,
    lambda: b"%s" % "a",
    lambda: b"%c" % 256,
    lambda: b"%f" % "a",
    lambda: b"" % b"a",
)
