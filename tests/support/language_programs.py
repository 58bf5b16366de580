"""Makes random whole programs that mix scopes, control flow, exceptions and generators.

Every program ends, and prints the same under CPython 3.11 to 3.14. It logs what it evaluates, so that a difference in
order or in binding shows.
"""

import random
from dataclasses import dataclass, replace

NAMES = "abcd"
ERRORS = ["KeyError", "ValueError", "ZeroDivisionError", "NameError", "(KeyError, TypeError)", "Exception"]

PRELUDE = """
a, b, c, d = 1, 2, 3, 4
fuel = 150
box = [0, 1, 2]

def log(tag, value=0):
    print(tag, value if type(value) in (int, bool) else type(value).__name__)
    return value

def more():
    global fuel
    fuel -= 1
    return fuel > 0 and fuel % 5 != 0

def kind(error):
    return "NameError" if isinstance(error, NameError) else type(error).__name__

def report(tag, error):
    print(tag, kind(error), kind(error.__context__))

def total(*values, **named):
    return sum(values) + sum(named.values())

class Manager:
    def __init__(self, tag, suppress):
        self.tag, self.suppress = tag, suppress
    def __enter__(self):
        return log(self.tag, self.tag)
    def __exit__(self, cls, error, traceback):
        print("exit", self.tag, kind(error))
        return self.suppress

def run(function, *args):
    try:
        result = function(*args) if fuel > 0 else 0
        if type(result).__name__ != "generator":
            return log("returned", result) or 0
        # To its end, because CPython would close an abandoned generator at once.
        log("yielded", next(result))
        while True:
            log("yielded", result.send(fuel) if more() or fuel < 0 else result.throw(KeyError()))
    except StopIteration as stop:
        return log("stopped", stop.value) or 0
    except Exception as error:
        report("raised", error)
        return -1
"""


@dataclass(frozen=True)
class Place:
    """What is allowed where some code is being made."""

    depth: int = 0
    in_function: bool = False
    in_class: bool = False
    in_loop: bool = False
    may_yield: bool = False
    may_assign: bool = True

    def deeper(self, **changes):
        return replace(self, depth=self.depth + 1, **changes)


def indented(lines):
    return ["    " + line for line in lines]


class Maker:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.tags = 0

    def tag(self):
        self.tags += 1
        return self.tags

    def name(self):
        return self.random.choice(NAMES)

    def chance(self, probability):
        return self.random.random() < probability

    def expression(self, place, depth=0):
        if depth > 2 or self.chance(0.3):
            return self.name() if self.chance(0.7) else str(self.random.choice([0, 1, 2, 3, -1, 200]))
        choice = self.random.choice

        def sub(**changes):
            return self.expression(replace(place, **changes), depth + 1)

        def inner():
            return sub(may_yield=False, may_assign=False)

        def comparison():
            return choice(["<", "<=", "==", "!=", ">", ">="])

        # Each comprehension has a variable of its own: CPython 3.12 and later mishandle some that shadow a cell.
        n = f"n{self.tag()}"
        forms = [
            lambda: f"({sub()} {choice(['+', '-', '+', '^', '%', '//'])} {sub()})",
            lambda: f"({sub()} {choice(['and', 'or'])} {sub()})",
            lambda: f"({sub()} {comparison()} {sub()})",
            lambda: f"({sub()} {comparison()} {sub()} {comparison()} {sub()})",
            lambda: f"({sub()} {choice(['in', 'not in'])} [{sub()}, {sub()}])",
            lambda: f"({choice(['not ', '-'])}{sub()})",
            lambda: f"({sub()} if {sub()} else {sub()})",
            lambda: f"log({self.tag()}, {sub()})",
            lambda: f"[{sub()}, *({sub()},), {sub()}][{sub()} % 3]",
            lambda: f"{{0: {sub()}, {sub()}: {sub()}}}[0]",
            lambda: f"total({sub()}, {choice(['', '*box, '])}k={sub()})",
            lambda: f"box[{sub()} % 3]",
            lambda: f"len(f'{{+{self.name()}}}-{{+{self.name()}:3}}')",
            lambda: f"(lambda {self.name()}={sub()}: {inner()})()",
            lambda: f"sum([{n} + {inner()} for {n} in ({inner()}, 1) if {inner()}])",
            lambda: f"sum([f() for f in [lambda: {n} + {inner()} for {n} in range(2)]])",
            lambda: f"sum(list({inner()} for {self.name()} in ({inner()}, 1)))",
        ]
        if place.may_assign:
            forms += [lambda: f"({self.name()} := {sub()})"] * 3
            if not place.in_class:
                forms.append(lambda: f"sum([({self.name()} := {n} + {inner()}) for {n} in range(2)])")
        if place.may_yield:
            forms += [lambda: f"(yield {sub()})"] * 2
        return choice(forms)()

    def target(self, place):
        return self.name() if self.chance(0.85) else f"box[{self.expression(place, 2)} % 3]"

    def simple(self, place):
        def value():
            return self.expression(place)

        forms = [
            lambda: f"{self.target(place)} = {value()}",
            lambda: f"{self.target(place)} = {value()}",
            lambda: f"{self.target(place)} = {self.target(place)} = {value()}",
            lambda: f"{self.target(place)} {self.random.choice(['+=', '-=', '^='])} {value()}",
            lambda: f"{self.target(place)}, {self.target(place)} = {value()}, {value()}",
            lambda: f"{self.target(place)}, *_, {self.target(place)} = [{value()}, *box]",
            lambda: f"log({self.tag()}, {value()})",
            lambda: f"log({self.tag()}, {self.name()})",
            lambda: self.random.choice([f"del {self.name()}", f"assert {value()}", "raise KeyError", "raise"]),
        ]
        if place.in_loop:
            forms += [lambda: "break", lambda: "continue"]
        if place.in_function:
            forms.append(lambda: f"return {value()}")
        if place.may_yield:
            forms.append(lambda: f"yield {value()}")
        return self.random.choice(forms)()

    def block(self, place, longest=3):
        return [line for _ in range(self.random.randint(1, longest)) for line in self.statement(place)]

    def clause(self, header, place, **changes):
        return [header + ":", *indented(self.block(place.deeper(**changes)))]

    def maybe(self, header, place):
        return self.clause(header, place) if self.chance(0.35) else []

    def statement(self, place):
        if place.depth > 3 or self.chance(0.55):
            return [self.simple(place)]
        forms = [self.branch, self.loop, self.loop, self.attempt, self.attempt, self.managed, self.match, self.nested]
        return self.random.choice(forms)(place)

    def branch(self, place):
        lines = self.clause(f"if {self.expression(place)}", place)
        return lines + self.maybe(f"elif {self.expression(place)}", place) + self.maybe("else", place)

    def loop(self, place):
        header = self.random.choice(
            [
                f"for {self.target(place)} in range({self.random.randint(0, 3)})",
                f"for {self.name()}, {self.name()} in [(1, {self.expression(place)}), (3, 4)]",
                f"while more() and {self.expression(place)}",
            ]
        )
        return self.clause(header, place, in_loop=True) + self.maybe("else", place)

    def attempt(self, place):
        lines = self.clause("try", place)
        handlers = self.random.randint(0, 2)
        for _ in range(handlers):
            name = self.name() if self.chance(0.3) else None
            lines.append(f"except {self.random.choice(ERRORS)} as {name or 'error'}:")
            # The name holds an int again, so that every value stays a number.
            lines += indented([f"report({self.tag()}, {name or 'error'})", f"{name or 'error'} = 5"])
            lines += indented(self.block(place.deeper()))
        if not handlers:
            return lines + self.clause("finally", place)
        return lines + self.maybe("else", place) + self.maybe("finally", place)

    def managed(self, place):
        def item():
            return f"Manager({self.tag()}, {self.chance(0.5)})" + (f" as {self.name()}" if self.chance(0.5) else "")

        return self.clause(f"with {', '.join(item() for _ in range(self.random.randint(1, 2)))}", place)

    def match(self, place):
        lines = []
        for _ in range(self.random.randint(1, 3)):
            x, y = self.random.sample(NAMES, 2)
            pattern = self.random.choice([f"[{x}, {y}]", f"[1, {x}] | [{x}, 2 | 3]", f"[int({x}), *_]", "[0 | 1, _]"])
            guard = f" if {self.expression(place)}" if self.chance(0.5) else ""
            lines += self.clause(f"case {pattern}{guard}", place)
        return [f"match {self.expression(place)}, {self.expression(place)}:", *indented(lines)]

    def nested(self, place):
        if self.chance(0.2):
            return [f"class C{self.tag()}:", *indented(self.block(Place(place.depth + 1, in_class=True)))]
        return self.function(place)

    def survivors(self, place):
        """Statements of which most let the next one run, though they raise."""
        lines = []
        for _ in range(self.random.randint(2, 5)):
            statement = self.statement(place)
            if self.chance(0.8):
                statement = ["try:", *indented(statement), "except Exception as error:", "    report(0, error)"]
            lines += statement
        return lines

    def function(self, place):
        name, (parameter, declared, *others) = f"f{self.tag()}", self.random.sample(NAMES, 4)
        keyword = "nonlocal" if place.in_function and self.chance(0.7) else "global"
        body = [f"{keyword} {declared}"] if self.chance(0.4) else []
        body += [f"{other} = {self.tag()}" for other in others if self.chance(0.7)]
        body += self.survivors(Place(place.depth + 1, in_function=True, may_yield=self.chance(0.3)))
        return [f"def {name}({parameter}):", *indented(body), f"{self.name()} = run({name}, {self.tag() % 4})"]


def make_program(seed):
    """The source is valid, unless a `nonlocal` finds no binding."""
    maker = Maker(seed)
    body = ["a, b, c, d = 4, 3, 2, 1", *(line for _ in range(3) for line in maker.function(Place(in_function=True)))]
    body += maker.survivors(Place(in_function=True))
    top = ["try:", *indented(maker.survivors(Place())), "except Exception as error:", "    report(0, error)"]
    return "\n".join([PRELUDE, "def main():", *indented(body), "run(main)", *top, "print(box)"])
