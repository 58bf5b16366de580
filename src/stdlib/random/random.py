"""Pseudo-random numbers. Each method consumes the generator as CPython's does, so a seed gives the same sequence."""

import math

from _sandbox import random_bytes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _random import Twister
    from collections.abc import Iterable
    from typing import Any, NoReturn

__all__ = [
    "Random",
    "SystemRandom",
    "betavariate",
    "binomialvariate",
    "choice",
    "choices",
    "expovariate",
    "gammavariate",
    "gauss",
    "getrandbits",
    "getstate",
    "lognormvariate",
    "normalvariate",
    "paretovariate",
    "randbytes",
    "randint",
    "random",
    "randrange",
    "sample",
    "seed",
    "setstate",
    "shuffle",
    "triangular",
    "uniform",
    "vonmisesvariate",
    "weibullvariate",
]


_ROOT_OF_8_OVER_E = 1.7155277699214135


def _legacy_key(text: str) -> int:
    """The string hash of Python 2, which seeds of version 1 use."""
    key = ord(text[0]) << 7 if text else 0
    for character in text:
        key = (key * 1000003 ^ ord(character)) % 2**64
    return key ^ len(text)


def _key_of(seed: Any, version: int) -> int:
    if seed is None:
        return int.from_bytes(random_bytes(32))
    if isinstance(seed, int):
        return seed
    if version == 1 and isinstance(seed, (str, bytes)):
        return _legacy_key(seed if isinstance(seed, str) else seed.decode("latin-1"))
    if version == 2 and isinstance(seed, (str, bytes, bytearray)):
        from hashlib import sha512

        data = seed.encode() if isinstance(seed, str) else seed
        return int.from_bytes(data + sha512(data).digest())
    if isinstance(seed, (float, str, bytes, bytearray)):
        return hash(seed) % 2**64
    raise TypeError("The only supported seed types are:\nNone, int, float, str, bytes, and bytearray.")


def _below_from_bits(self: Random, n: int) -> int:
    """`_randbelow` for a subclass that supplies `getrandbits`, and would inherit another."""
    return Twister._randbelow(self, n)


def _below_from_floats(self: Random, n: int) -> int:
    """`_randbelow` for a subclass that supplies `random` but not `getrandbits`."""
    span = 2**53
    if n >= span:
        return math.floor(self.random() * n)
    fair = (span - span % n) / span
    while (draw := self.random()) >= fair:
        pass
    return math.floor(draw * span) % n


def _samplers() -> Any:
    import _random_samplers

    return _random_samplers


class Random(Twister):
    """A Mersenne Twister with its own state. A subclass may replace `random`, `getrandbits` or both."""

    VERSION = 3
    gauss_next: float | None = None

    def __init__(self, x: Any = None) -> None:
        self.seed(x)

    def __init_subclass__(cls, /, **kwargs: Any) -> None:
        # Integers come from whichever source of randomness the nearest class defines.
        for ancestor in cls.__mro__:
            defined = ancestor.__dict__
            if "_randbelow" in defined:
                return
            if "getrandbits" in defined:
                if cls._randbelow is not Twister._randbelow:
                    cls._randbelow = _below_from_bits  # type: ignore[method-assign, assignment]
                return
            if "random" in defined:
                cls._randbelow = _below_from_floats  # type: ignore[method-assign, assignment]
                return

    def seed(self, a: Any = None, version: int = 2) -> None:
        """Restarts from a number, str or bytes; for None, from the host's randomness."""
        self._reseed(_key_of(a, version))
        self.gauss_next = None

    def getstate(self) -> tuple[Any, ...]:
        return self.VERSION, self._export(), self.gauss_next

    def setstate(self, state: Any) -> None:
        if state[0] not in (2, 3):
            raise ValueError(f"state with version {state[0]} passed to Random.setstate() of version {self.VERSION}")
        version, words, self.gauss_next = state
        try:
            # Version 2 stored signed words.
            unsigned = words if version == 3 else tuple([word % 2**32 for word in words])
        except ValueError as error:
            raise TypeError from error
        self._restore(unsigned)

    def __getstate__(self) -> tuple[Any, ...]:
        return self.getstate()

    def __setstate__(self, state: Any) -> None:
        self.setstate(state)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (), self.getstate()

    def randbytes(self, n: int) -> bytes:
        return self.getrandbits(n * 8).to_bytes(n, "little")

    def sample(self, population: Any, k: int, *, counts: Iterable[int] | None = None) -> list[Any]:
        """Draws `k` items without replacement. `counts` says how often each item is in the population."""
        if not isinstance(population, (list, tuple, range, str)):
            from collections.abc import Sequence

            if not isinstance(population, Sequence):
                raise TypeError("Population must be a sequence.  For dicts or sets, use sorted(d).")
        if counts is not None:
            return self._sample_repeated(population, k, counts)
        size = len(population)
        if not 0 <= k <= size:
            raise ValueError("Sample larger than population or is negative")
        chosen = [None] * k
        # Draws from a shrinking copy, or draws indices until enough differ. The two consume the generator
        # differently, so the size at which they change over must be CPython's.
        if size <= 21 + (4 ** math.ceil(math.log(k * 3, 4)) if k > 5 else 0):
            remaining = list(population)
            for slot in range(k):
                index = self._randbelow(len(remaining))
                chosen[slot], remaining[index] = remaining[index], remaining[-1]
                remaining.pop()
            return chosen
        indices: dict[int, None] = {}
        while len(indices) < k:
            indices[self._randbelow(size)] = None
        return [population[index] for index in indices]

    def _sample_repeated(self, population: Any, k: int, counts: Iterable[int]) -> list[Any]:
        from bisect import bisect_right
        from itertools import accumulate

        ends = list(accumulate(counts))
        if len(ends) != len(population):
            raise ValueError("The number of counts does not match the population")
        total = ends.pop() if ends else 0
        if not isinstance(total, int):
            raise TypeError("Counts must be integers")
        if total < 0:
            raise ValueError("Counts must be non-negative")
        return [population[bisect_right(ends, position)] for position in self.sample(range(total), k)]

    def choices(self, population: Any, weights: Any = None, *, cum_weights: Any = None, k: int = 1) -> list[Any]:
        """Draws `k` items with replacement."""
        draw, size = self.random, len(population)
        if weights is None and cum_weights is None:
            return [population[math.floor(draw() * size)] for _ in range(k)]
        from bisect import bisect_right
        from itertools import accumulate

        if cum_weights is None:
            if isinstance(weights, int):
                raise TypeError(f"The number of choices must be a keyword argument: k={weights!r}")
            cum_weights = list(accumulate(weights))
        elif weights is not None:
            raise TypeError("Cannot specify both weights and cumulative weights")
        if len(cum_weights) != size:
            raise ValueError("The number of weights does not match the population")
        total = cum_weights[-1] + 0.0
        if total <= 0.0:
            raise ValueError("Total of weights must be greater than zero")
        if not math.isfinite(total):
            raise ValueError("Total of weights must be finite")
        return [population[bisect_right(cum_weights, draw() * total, 0, size - 1)] for _ in range(k)]

    def triangular(self, low: float = 0.0, high: float = 1.0, mode: float | None = None) -> float:
        draw = self.random()
        if mode is not None and high - low == 0:
            return low
        peak = 0.5 if mode is None else (mode - low) / (high - low)
        if draw > peak:
            return high + (low - high) * math.sqrt((1.0 - draw) * (1.0 - peak))
        return low + (high - low) * math.sqrt(draw * peak)

    def gauss(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        """A normal variate. The Box-Muller transform makes two, and the second waits for the next call."""
        deviate, self.gauss_next = self.gauss_next, None
        if deviate is None:
            angle = self.random() * math.tau
            radius = math.sqrt(-2.0 * math.log(1.0 - self.random()))
            deviate, self.gauss_next = math.cos(angle) * radius, math.sin(angle) * radius
        return mu + deviate * sigma

    def normalvariate(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        """A normal variate, by Kinderman and Monahan's ratio of uniforms."""
        while True:
            across, up = self.random() - 0.5, 1.0 - self.random()
            deviate = _ROOT_OF_8_OVER_E * across / up
            if deviate * deviate / 4.0 <= -math.log(up):
                return mu + deviate * sigma

    def lognormvariate(self, mu: float, sigma: float) -> float:
        return math.exp(self.normalvariate(mu, sigma))

    def expovariate(self, lambd: float = 1.0) -> float:
        return -math.log(1.0 - self.random()) / lambd

    def paretovariate(self, alpha: float) -> Any:
        return (1.0 - self.random()) ** (-1.0 / alpha)

    def weibullvariate(self, alpha: float, beta: float) -> Any:
        return alpha * (-math.log(1.0 - self.random())) ** (1.0 / beta)

    def vonmisesvariate(self, mu: float, kappa: float) -> Any:
        return _samplers().von_mises(self.random, mu, kappa)

    def gammavariate(self, alpha: float, beta: float) -> Any:
        if alpha <= 0.0 or beta <= 0.0:
            raise ValueError("gammavariate: alpha and beta must be > 0.0")
        return _samplers().gamma(self.random, alpha) * beta

    def betavariate(self, alpha: float, beta: float) -> Any:
        part = self.gammavariate(alpha, 1.0)
        return part / (part + self.gammavariate(beta, 1.0)) if part else 0.0

    def binomialvariate(self, n: int = 1, p: float = 0.5) -> Any:
        if n < 0:
            raise ValueError("n must be non-negative")
        if p < 0.0 or p > 1.0:
            raise ValueError("p must be in the range 0.0 <= p <= 1.0")
        return _samplers().binomial(self.random, n, p)


class SystemRandom(Random):
    """Draws straight from the host's randomness, and so has no state."""

    def random(self) -> float:
        return (int.from_bytes(random_bytes(7)) >> 3) / 2**53

    def getrandbits(self, k: int) -> int:
        if k < 0:
            raise ValueError("number of bits must be non-negative")
        return int.from_bytes(random_bytes((k + 7) // 8)) >> (-k % 8)

    def randbytes(self, n: int) -> Any:
        return random_bytes(n)

    def seed(self, *args: Any, **kwds: Any) -> None:
        """Does nothing."""

    def getstate(self, *args: Any, **kwds: Any) -> NoReturn:
        raise NotImplementedError("System entropy source does not have state.")

    setstate = getstate


_shared = Random()
betavariate = _shared.betavariate
binomialvariate = _shared.binomialvariate
choice = _shared.choice
choices = _shared.choices
expovariate = _shared.expovariate
gammavariate = _shared.gammavariate
gauss = _shared.gauss
getrandbits = _shared.getrandbits
getstate = _shared.getstate
lognormvariate = _shared.lognormvariate
normalvariate = _shared.normalvariate
paretovariate = _shared.paretovariate
randbytes = _shared.randbytes
randint = _shared.randint
random = _shared.random
randrange = _shared.randrange
sample = _shared.sample
seed = _shared.seed
setstate = _shared.setstate
shuffle = _shared.shuffle
triangular = _shared.triangular
uniform = _shared.uniform
vonmisesvariate = _shared.vonmisesvariate
weibullvariate = _shared.weibullvariate

# For checkpoints.
_saved_state, _restore_state = getstate, setstate
