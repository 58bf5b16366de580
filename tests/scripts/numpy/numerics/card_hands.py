import numpy as np

rng = np.random.default_rng(11)
deck = [rank + suit for suit in "SHDC" for rank in "A23456789TJQK"]
rng.shuffle(deck)
print(deck[:5])
print(rng.choice(deck, 5, replace=False))
print(repr(rng.choice(deck)), rng.integers(52), repr(rng.integers(52)))
