import numpy as np


def f(state):
    prey, hunters = state
    return np.array([1.1 * prey - 0.4 * prey * hunters, 0.1 * prey * hunters - 0.4 * hunters])


state, h, path = np.array([10.0, 5.0]), 0.25, []
for _ in range(5):
    k1 = f(state)
    k2 = f(state + h / 2 * k1)
    k3 = f(state + h / 2 * k2)
    state = state + h / 6 * (k1 + 2 * k2 + 2 * k3 + f(state + h * k3))
    path.append(state)
print(np.stack(path))
