import numpy as np

np.random.seed(2)
state = np.random.get_state()
first = np.random.rand(3)
np.random.set_state(state)
print(first, np.array_equal(first, np.random.rand(3)), state[0], state[2])
own = np.random.RandomState(2)
print(own.rand(), own.randn(), own.randint(10), own.choice(5, 3, replace=False))
