import binascii
import heapq
import random
import statistics

NAN = float("nan")


def digest(items):
    return binascii.crc32(repr(items).encode())


values = [float("nan") if i % 7 == 0 else float(i * 37 % 100) for i in range(100)]
print(sorted(values)[:12])
print(statistics.median(values), heapq.nsmallest(70, values)[:6], heapq.nlargest(100, values)[:6])

choices = random.Random(1)
for length in (5, 63, 64, 65, 129, 300, 700):
    numbers = [float("nan") if choices.random() < 0.1 else choices.randrange(50) / 2 for _ in range(length)]
    print(length, digest(sorted(numbers)), digest(sorted(numbers, reverse=True)), end=" ")
    # A NaN behind a tie, as when rows are sorted by a group and then by a measure.
    rows = [(choices.choice("abc"), number, place) for place, number in enumerate(numbers)]
    print(digest(sorted(rows)), digest(sorted(rows, key=lambda row: (row[2] // 2, [row[1]]))), end=" ")
    print(digest(sorted(rows, key=lambda row: (row[0], NAN if row[1] != row[1] else row[1]))), end=" ")
    subsets = [(place % 2, frozenset(choices.sample(range(4), choices.randrange(4)))) for place in range(length)]
    print(digest([(parity, sorted(subset)) for parity, subset in sorted(subsets)]))


class Logged:
    def __init__(self, number):
        self.number = number

    def __lt__(self, other):
        comparisons.append(self.number * 1000 + other.number)
        return self.number < other.number


# Runs of unlike lengths that overlap in long stretches make merges go both ways, and skip.
for lengths in ([200, 70], [70, 200], [150, 40, 90, 35], [33, 300, 33], [120, 110, 100]):
    numbers = []
    for length in lengths:
        number = choices.randrange(50)
        for _ in range(length):
            number += choices.randrange(60) if choices.random() < 0.07 else choices.randrange(2)
            numbers.append(number)
    comparisons = []
    ordered = [item.number for item in sorted(map(Logged, numbers))]
    print(ordered == sorted(numbers), len(comparisons), digest(comparisons))
