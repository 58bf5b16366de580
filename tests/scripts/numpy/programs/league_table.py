import numpy as np

teams = np.array(["Ajax", "Brann", "Celtic", "Derby"])
points, goals = np.array([10, 12, 10, 7]), np.array([4, 6, 9, -3])
order = np.lexsort((-goals, -points))
for place, at in enumerate(order, 1):
    print(place, teams[at], points[at], f"{goals[at]:+d}")
print(order.argsort() + 1, list(teams[order[:2]]))
