from collections import Counter, namedtuple
from itertools import combinations, groupby
from operator import attrgetter

Line = namedtuple("Line", "order product price")
lines = [Line(n * 31 % 6007, f"p{n * n % 41}", 1 + n % 20) for n in range(30_000)]
pairs, totals = Counter(), []
for order, group in groupby(sorted(lines, key=attrgetter("order")), key=attrgetter("order")):
    items = list(group)
    totals.append(sum(line.price for line in items))
    for pair in combinations(sorted({line.product for line in items}), 2):
        pairs[pair] += 1
print(pairs.most_common(2), max(totals))
