import numpy as np

np.random.seed(11)
deck = np.array([rank + suit for suit in "SHDC" for rank in "A23456789TJQK"])
np.random.shuffle(deck)
print(deck[:10].reshape(2, 5))
print(np.random.choice(["win", "lose", "draw"], 5, p=[0.5, 0.3, 0.2]), np.random.binomial(10, 0.5, 3))
