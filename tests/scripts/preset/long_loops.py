# A while loop of over 100,000 turns.
n = total = 0
while n < 150_000:
    total += n
    n += 1
print(total)

# A search that ends with break.
candidate = 1
while True:
    if candidate % 120_011 == 0:
        break
    candidate += 1
print(candidate)

# A queue that is drained.
from collections import deque
queue, seen = deque([110_000]), 0
while queue:
    if item := queue.popleft():
        queue.append(item - 1)
    seen += 1
print(seen)

# A trial division.
number, divisor = 1_000_003 * 100_003, 2
while number % divisor:
    divisor += 1
print(divisor)

# A star import, and exit() at the end.
from collections import *
print(Counter("aab").most_common(1))
exit()
print("not reached")
