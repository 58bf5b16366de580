import numpy as np

sieve = np.ones(100, dtype=bool)
sieve[:2] = False
for n in range(2, int(np.sqrt(100)) + 1):
    if sieve[n]:
        sieve[n * n :: n] = False
primes = np.flatnonzero(sieve)
print(primes, primes.sum())
print(primes[:-1][np.diff(primes) == 2], np.gcd.reduce([84, 126, 210]), np.lcm.reduce(np.arange(1, 11)))
