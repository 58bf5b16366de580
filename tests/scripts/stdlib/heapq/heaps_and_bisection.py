import bisect
import heapq


def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as error:
            print(f"{type(error).__name__}: {error}")


numbers = [n * 37 % 23 for n in range(14)]
heap = numbers.copy()
heapq.heapify(heap)
heapq.heappush(heap, 4)
print(heap, heapq.heappop(heap), heapq.heapreplace(heap, 30), heapq.heappushpop(heap, -1), heapq.heappushpop(heap, 9))
heapq.heapify_max(heap)
heapq.heappush_max(heap, 11)
print(heap, heapq.heappop_max(heap), heapq.heapreplace_max(heap, 0), heapq.heappushpop_max(heap, 99))

many = [n * 61 % 97 for n in range(97)]
print(
    heapq.nsmallest(3, many),
    heapq.nlargest(5, many, key=lambda n: n % 10),
    heapq.nlargest(0, many),
    heapq.nsmallest(9, "cab"),
)
print(list(heapq.merge([1, 4], [], [1.0, 2, 9])), list(heapq.merge(["bb", "c"], ["aa", "d"], key=len, reverse=True)))

ordered = [1, 2, 2, 2, 5]
print(
    bisect.bisect_left(ordered, 2),
    bisect.bisect(ordered, 2),
    bisect.bisect_right(ordered, 2, 0, 2),
    bisect.bisect(ordered, 9, lo=9),
)
print(bisect.bisect_left(range(10**15), 10**12, key=lambda n: n * n), bisect.bisect(a="abd", x="c"))
bisect.insort(ordered, 2.0)
bisect.insort_left(ordered, 1.0)
bisect.insort(ordered, -3, key=abs)
print(ordered)

show(
    lambda: heapq.nlargest(10**30, [1, 2]),
    lambda: heapq.heappop([]),
    lambda: heapq.heapreplace([], 1),
    lambda: heapq.heappush((), 1),
    lambda: heapq.heappush([(1, {})], (1, {1: 1})),
    lambda: bisect.bisect([], 1, -1),
    lambda: bisect.bisect([], 1, 0, "a"),
    lambda: bisect.bisect([1], "a"),
    lambda: bisect.insort((1,), 1),
)


# Without a total order, the result depends on which items are compared.
nan = float("nan")
for size in (3, 7, 40):
    for gap in (2, 3, 11):
        readings = [nan if n % gap == 1 else n * 17 % 23 for n in range(size)]
        for count in (1, 2, 3, 7):
            for pick in (heapq.nsmallest, heapq.nlargest):
                print(pick(count, readings), pick(count, iter(readings)), pick(count, range(size), readings.__getitem__))


class Job:
    def __init__(self, number):
        self.number = number

    def __lt__(self, other):
        return self.number % 3 < other.number % 3


for pick in (heapq.nsmallest, heapq.nlargest):
    print([job.number for job in pick(6, map(Job, range(30)))])

print(bisect.bisect is bisect.bisect_right, bisect.insort is bisect.insort_right)
