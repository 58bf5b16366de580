"""Makes small random programs that put the results of `echo(site, value)` in every kind of place.

In a fragment, `$E` is an expression, `$N` a variable, `$I` an iterable, `$T` one of the prelude's iterators, `$S` a
simple statement and `$B` a block. `$M` is a variable that is the same throughout its fragment.
"""

import itertools
import random
import re
import textwrap

PRELUDE = """
import asyncio, collections, contextlib, copy, csv, dataclasses, functools, io, itertools, json, operator, re, types
class Box:
    shared = 0
    def __init__(self, item=0): self.item = item
    def __repr__(self): return f"Box({self.item!r})"
    def put(self, item): self.item = item; return self
    @property
    def fresh(self): return echo(-1, 1)
    @property
    def same(self): return self.item
    @same.setter
    def same(self, item): self.item = item
    def __enter__(self): return self.item
    def __exit__(self, *error): out.append(error[1])
@dataclasses.dataclass(slots=True)
class Row:
    item: object
Pair = collections.namedtuple("Pair", "left right")
def same(item): return item
def gathered(*items, **named): return items, named
def each(*items):
    for item in items:
        yield item
def calling(start):
    for n in range(start, start + 9):
        last = echo(-2, n)
        yield n, last
def careful():
    for n in range(9):
        try:
            yield n
            raise KeyError(n)
        except KeyError:
            yield -n
def counter():
    count = 0
    def step(item=None):
        nonlocal count
        count += 1
        return count
    return step
async def later(item): return item
@functools.lru_cache
def cached(n): return echo(-3, n)
out, table, box, row, step = [0, 1], {0: 0, 1: 1}, Box(), Row(0), counter()
groups, queue, members, text = collections.defaultdict(list), collections.deque([1]), {1}, io.StringIO()
numbers, pairs, source, squares = iter(range(50)), enumerate("abcdefghij"), calling(0), (n * n for n in range(50))
ids, ring, lines, guarded = itertools.count(), itertools.cycle("abc"), io.StringIO("a\\nb\\n" * 9), careful()
left, right = itertools.tee(range(50))
records, words, letters = csv.reader(["a,b", "c,d"] * 9), re.finditer(".", "abcdefghi"), map(str.upper, "abcdefghi")
"""

VALUES = ["0", "1", "2", "None", "True", "1.5", "'a'", "'ab'", "(1, 2)", "[1, 2]", "{'a': 1}", "float('nan')"]
ITERATORS = "numbers pairs source squares ids ring lines guarded left right records words letters".split()

ITERABLES = """
range(3) ;; [$E, $E] ;; ($E, $E) ;; out[:3] ;; each($E, $E) ;; calling(3) ;; ($E for _ in 'ab')
{1: $E, 2: $E}.items() ;; zip('ab', $I) ;; enumerate($I) ;; reversed([$E, $E]) ;; map(same, $I) ;; filter(None, $I)
list(table.values()) ;; zip('ab', table.values()) ;; zip('abc', out, out) ;; itertools.chain($I, $I)
itertools.product('ab', $I) ;; iter([$E]) ;; zip('abc', $T) ;; zip('abc', $T) ;; itertools.islice($T, 2)
each(zip('ab', out)) ;; [[$E, $E]] ;; each(($E, $E))
"""

EXPRESSIONS = """
[$E, $E] ;; ($E, $E) ;; {'k': $E} ;; {$E: $E} ;; {$E} ;; [*$I] ;; (*$I,) ;; {**table, 2: $E} ;; [$E for _ in $I]
[x for x in $I] ;; {n: $E for n in range(2)} ;; list($I) ;; tuple($I) ;; dict($I) ;; sorted($I, key=repr) ;; any($I)
[(y, x) for x, y in $I] ;; same($E) ;; same(item=$E) ;; gathered($E, k=$E) ;; gathered(*$I) ;; (lambda x=$E: x)()
(lambda: $E)() ;; Box($E) ;; Row($E) ;; Pair($E, $E) ;; Box($E).same ;; box.item ;; box.fresh ;; row.item ;; Box.shared
types.SimpleNamespace(k=$E) ;; ValueError($E) ;; slice($E) ;; functools.partial(same, $E)() ;; collections.deque($I)
f"{$N}" ;; f"{$N!r:>{$N}}" ;; '%s' % [$E] ;; '{}'.format($E) ;; '{k}'.format_map(groups) ;; '%(j)s' % groups ;; repr($E)
$E == $E ;; $E != $E ;; $E < $E ;; $N == $N ;; $E is None ;; $E in [$E, $E] ;; $E in table ;; $E in members
$E in queue ;; $E in $I ;; not $E ;; $E or $E ;; $E and $E ;; $E if $E else $E ;; [$E] + [$E] ;; [$E] * 2
[$N] == [$N] ;; $E + 1 ;; out[-1] ;; out[$E] ;; table[$E] ;; table.get($E) ;; groups[$E] ;; $E[0] ;; [$E, $E][1:]
$E.real ;; $E.__repr__() ;; type($E) ;; isinstance($E, int) ;; len(out) ;; callable($E) ;; hasattr(box, 'fresh')
out.copy() ;; copy.copy([$E]) ;; copy.deepcopy([$E]) ;; json.dumps([$E]) ;; operator.itemgetter(0)([$E]) ;; step($E)
cached(1) ;; next($T, 0) ;; next($T, 0) ;; next(iter($I), 0) ;; table | {3: $E} ;; dict(k=$E) ;; dict.fromkeys('a', $E)
sorted(dir())
table.get(9, $E) ;; ($E, $E)[::-1] ;; len([$E])
"""

STATEMENTS = """
$N = $E ;; $N = $E ;; $N = $E ;; $N = $E ;; $N = $N = $E ;; $N, $N = $E, $E ;; $N, *$N = $I ;; $N, $N = $I ;; $N += $E
($N := $E) ;; del $N; a = b = c = $E ;; out.append($E) ;; out.append($E) ;; out.extend($I) ;; out[0] = $E
out[-1] = $E ;; out[:1] = [$E] ;; out.insert(0, $E) ;; table[1] = $E ;; table[$E] = $E ;; table.setdefault(5, $E)
table.pop(5, 0) ;; groups[len(out)].append($E) ;; queue.append($E) ;; members.add($E == 1) ;; box.item = $E
box.other = $E ;; box.same = $E ;; box.put($E) ;; row.item = $E ;; Box.shared = $E ;; same.note = $E ;; print($E)
print($E, file=text) ;; assert $E, $E ;; $E ;; $N = each($E, $E) ;; $N = ($E for _ in 'ab') ;; $N = iter([$E, $E])
$N = zip(out[:2], [$E, $E])
"""

BLOCKS = [
    "for $N in $I:\n$B",
    "for $N in $I:\n$B",
    "for $N, $N in $I:\n$B",
    "for $N in $T:\n$B\n    if step() % 3 == 0: break",
    "while step() % 3 and next(numbers, 0):\n$B",
    "if $E:\n$B\nelse:\n$B",
    "try:\n$B\nexcept Exception as error:\n    print([error, error.__context__, error.__traceback__.tb_lineno])",
    "try:\n$B\nexcept ConnectionError:\n$B\nelse:\n$B",
    "try:\n$B\nfinally:\n$B",
    "try:\n    1 / 0\nexcept ZeroDivisionError as error:\n$B",
    "try:\n    1 / 0\nexcept ZeroDivisionError:\n$B",
    "try:\n    raise ExceptionGroup('', [KeyError(), OSError()])\nexcept* KeyError:\n$B\nexcept* OSError:\n$B",
    "with Box($E) as $N:\n$B",
    "with contextlib.suppress(Exception):\n$B",
    "match $E:\n    case [$M, _] | {'a': $M} | Box(item=$M): $S\n    case 1 | None: $S\n    case _: $S",
    "def inner(a=$E):\n    b = c = 0\n$B\n    return a, b, c\n$N = inner()",
    "def inner():\n    a = b = c = 0\n$B\n    yield a\n$B\n    yield from [b, c]\nfor $N in inner():\n$B",
    "class Inner:\n    item = $E\n    other = [item, $E]\n$N = Inner.other",
]
ASYNC_BLOCKS = [
    "$N = await later($E)",
    "$N = await asyncio.gather(later($E), later($E))",
    "$N = await asyncio.gather(later($E), return_exceptions=$E)",
    "$N = await asyncio.create_task(later($E), name=$E)",
    "$N = await asyncio.sleep(0, $E)",
    "async def stream():\n    yield $E\n    yield $E\nasync for $N in stream():\n$B",
    "async with asyncio.Lock():\n$B",
]

# Each part of a program runs whatever became of the one before, and the last has no handler.
PART = "try:\n$B\nexcept Exception as error:\n    print(repr(error), repr(error.__context__), a, b, c)\n"
FRAMES = [
    "a = b = c = 0\n{body}",
    "def main():\n    a = b = c = 0\n{inner}\n    return a, b, c\nmain()",
    "async def main():\n    a = b = c = 0\n{inner}\n    return a, b, c\nasyncio.run(main())",
]


def choices(fragments):
    return re.split(r" ;; |\n", fragments.strip())


class Maker:
    def __init__(self, seed):
        self.chance, self.sites = random.Random(seed), itertools.count()
        self.frame = self.chance.choice(FRAMES)

    def fill(self, fragment, depth, blocks):
        pick = self.chance.choice
        name = pick("abc")
        inner_blocks = BLOCKS if fragment.startswith("def") else blocks

        def part(hole):
            match hole[1]:
                case "M":
                    return name
                case "N":
                    return pick("abc")
                case "T":
                    return pick(ITERATORS)
                case "E" if depth > 0 and self.chance.random() < 0.45:
                    return f"({self.fill(pick(choices(EXPRESSIONS)), depth - 1, blocks)})"
                case "E":
                    return f"echo({next(self.sites)}, {pick(VALUES)})" if self.chance.random() < 0.6 else pick("abc")
                case "I":
                    return self.fill(pick(choices(ITERABLES)), depth - 1, blocks) if depth >= 0 else "'xy'"
                case "S":
                    return self.fill(pick(choices(STATEMENTS)), 2, blocks)
            return textwrap.indent(self.block(depth - 1, inner_blocks), "    ")

        return re.sub(r"\$([MNTEISB])", part, fragment)

    def block(self, depth, blocks):
        count = self.chance.randint(1, 3)
        is_compound = [depth > 0 and self.chance.random() < 0.35 for _ in range(count)]
        return "\n".join(self.fill(self.chance.choice(blocks) if it else "$S", depth, blocks) for it in is_compound)


def make_program(seed, parts=20):
    maker = Maker(seed)
    blocks = BLOCKS + ASYNC_BLOCKS if maker.frame.startswith("async") else BLOCKS
    body = maker.fill(PART * parts, 3, blocks) + maker.block(2, blocks)
    return PRELUDE + maker.frame.format(body=body, inner=textwrap.indent(body, "    "))
