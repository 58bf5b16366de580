"""Work out the odds of a game of dice exactly."""
import itertools
import math
from collections import Counter
from fractions import Fraction

def best_three(rolls):
    return sum(sorted(rolls)[-3:])

outcomes = Counter(map(best_three, itertools.product(range(1, 7), repeat=5)))
odds = {total: Fraction(count, 6**5) for total, count in outcomes.items()}
two = Counter()
for _ in range(12):
    for (a, p), (b, q) in itertools.product(odds.items(), repeat=2):
        two[a + b] += p * q / 12
hands = sum(1 for hand in itertools.combinations(range(22), 4) if len({card % 6 for card in hand}) == 2)
print(sum(total * p for total, p in two.items()), Fraction(hands, math.comb(22, 4)))
