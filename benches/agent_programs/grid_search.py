from collections import deque

SIZE = 220
grid = ["".join("#" if (x * 7 + y * 13) % 11 == 0 and x else "." for x in range(SIZE)) for y in range(SIZE)]
seen, queue, farthest = {(0, 0)}, deque([(0, 0, 0)]), 0
while queue:
    x, y, steps = queue.popleft()
    farthest = max(farthest, steps)
    for dx, dy in [(0, 1), (1, 0), (0, -1), (-1, 0)]:
        nx, ny = x + dx, y + dy
        if 0 <= nx < SIZE and 0 <= ny < SIZE and grid[ny][nx] != "#" and (nx, ny) not in seen:
            seen.add((nx, ny))
            queue.append((nx, ny, steps + 1))
print(len(seen), farthest)
