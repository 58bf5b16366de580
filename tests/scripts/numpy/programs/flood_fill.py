from collections import deque

import numpy as np

grid = np.array([list(row) for row in ["..#.", ".##.", "...."]])
distance = -np.ones(grid.shape, dtype=int)
distance[0, 0] = 0
queue = deque([np.array([0, 0])])
while queue:
    here = queue.popleft()
    for there in here + np.array([[0, 1], [1, 0], [0, -1], [-1, 0]]):
        if (there >= 0).all() and (there < grid.shape).all() and grid[tuple(there)] == "." and distance[*there] < 0:
            distance[*there] = distance[*here] + 1
            queue.append(there)
print(distance)
