"""Seeds and bit generators. A bit generator's state is in a native stream, which those who draw from it share."""

from _numpy_streams import engine_words, new_stream, raw_bits, set_engine, set_spares, spares
from _numpy_support import Array, DTypeLike, Shape, np, unsupported
from _sandbox import random_bytes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Self

_WORD = 2**32 - 1
_LONG_WORD = 2**64 - 1
_PCG_MULTIPLIER = 0x2360ED051FC65DA44385DF649FCCF645
_POOL_SIZE = 4


def _words_of(entropy: Any) -> list[int]:
    """Integers, perhaps in nested sequences, as 32-bit words from the low end."""
    if isinstance(entropy, str):
        entropy = int(entropy, 16 if entropy.startswith("0x") else 10)
    if isinstance(entropy, (float, np.inexact)):
        raise TypeError("seed must be integer")
    if not isinstance(entropy, (int, np.integer)):
        return [word for part in entropy for word in _words_of(part)]
    if entropy < 0:
        raise ValueError("expected non-negative integer")
    whole = int(entropy)
    return [whole >> shift & _WORD for shift in range(0, whole.bit_length() or 1, 32)]


def _hashed(word: int, factor: int, step: int) -> tuple[int, int]:
    """The word's hash, and the factor for the next."""
    following = factor * step & _WORD
    word = (word ^ factor) * following & _WORD
    return word ^ word >> 16, following


def _mixed_pool(words: list[int], size: int) -> list[int]:
    """O'Neill's `seed_seq_fe` (2015): every word of the entropy reaches every word of the pool."""
    # The words beyond the pool's size follow it here, to be mixed in like its own.
    pool, factor, step = words + [0] * (size - len(words)), 0x43B0D7E5, 0x931E8875
    for index in range(size):
        pool[index], factor = _hashed(pool[index], factor, step)
    for source in range(len(pool)):
        for target in range(size):
            if source != target:
                word, factor = _hashed(pool[source], factor, step)
                mixed = 0xCA01F9DD * pool[target] - 0x4973F715 * word & _WORD
                pool[target] = mixed ^ mixed >> 16
    return pool[:size]


class SeedSequence:
    """Turns a seed of any size into well-mixed states, and into independent seeds for children."""

    __module__ = "numpy.random.bit_generator"

    def __init__(
        self, entropy: Any = None, *, spawn_key: Any = (), pool_size: int = _POOL_SIZE, n_children_spawned: int = 0
    ) -> None:
        if pool_size < _POOL_SIZE:
            raise ValueError(f"The size of the entropy pool should be at least {_POOL_SIZE}")
        if entropy is None:
            entropy = int.from_bytes(random_bytes(4 * pool_size))
        elif not isinstance(entropy, (int, np.integer, list, tuple, range, np.ndarray)):
            raise TypeError(f"SeedSequence expects int or sequence of ints for entropy not {entropy}")
        self.entropy = entropy
        self.spawn_key = tuple(spawn_key)
        self.pool_size = pool_size
        self.n_children_spawned = n_children_spawned
        words, key = _words_of(entropy), _words_of(self.spawn_key)
        padding = [0] * (pool_size - len(words)) if key else []
        self.pool = np.array(_mixed_pool(words + padding + key, pool_size), np.uint32)

    def __repr__(self) -> str:
        defaults = {"spawn_key": (), "pool_size": _POOL_SIZE, "n_children_spawned": 0}
        shown = [(name, value) for name, value in self.state.items() if name == "entropy" or value != defaults[name]]
        return f"{type(self).__name__}(\n{''.join([f'    {name}={value!r},\n' for name, value in shown])})"

    @property
    def state(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("entropy", "spawn_key", "pool_size", "n_children_spawned")}

    def generate_state(self, n_words: int, dtype: DTypeLike = np.uint32) -> Array:
        dtype = np.dtype(dtype)
        if dtype not in (np.uint32, np.uint64):
            raise ValueError("only support uint32 or uint64")
        pool, factor = self.pool.tolist(), 0x8B51F9DD
        words = np.zeros(n_words * dtype.itemsize // 4, np.uint32)
        for index in range(len(words)):
            words[index], factor = _hashed(pool[index % len(pool)], factor, 0x58F38DED)
        return words.view(dtype)

    def spawn(self, n_children: int) -> list[Self]:
        if n_children < 0:
            raise ValueError("n_children must be non-negative")
        first = self.n_children_spawned
        keys = [(*self.spawn_key, child) for child in range(first, first + n_children)]
        self.n_children_spawned += n_children
        return [type(self)(self.entropy, spawn_key=key, pool_size=self.pool_size) for key in keys]


class BitGenerator:
    """A source of random bits, for a `Generator` or a `RandomState` to draw from."""

    __module__ = "numpy.random.bit_generator"

    _seed_seq: Any = None

    def __init__(self, seed: Any = None) -> None:
        self._seed_seq = seed if isinstance(seed, SeedSequence) else SeedSequence(seed)
        self._stream = new_stream()
        self._start(self._seed_seq)

    def _start(self, seeds: SeedSequence) -> None:
        raise NotImplementedError("BitGenerator is a base class and cannot be instantized")

    def _engine_state(self) -> dict[str, Any]:
        raise NotImplementedError

    def _set_engine_state(self, state: dict[str, Any]) -> None:
        raise NotImplementedError

    def __getstate__(self) -> tuple[Any, ...]:
        return self.state, self._seed_seq

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self.state, self._seed_seq = state

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (0,), self.__getstate__()

    @property
    def seed_seq(self) -> Any:
        return self._seed_seq

    @property
    def state(self) -> dict[str, Any]:
        has_half, half, _ = spares(self._stream)
        halves = {} if isinstance(self, MT19937) else {"has_uint32": int(has_half), "uinteger": half}
        return {"bit_generator": type(self).__name__, "state": self._engine_state(), **halves}

    @state.setter
    def state(self, value: dict[str, Any]) -> None:
        if not isinstance(value, dict):
            raise TypeError("state must be a dict")
        if value.get("bit_generator") != type(self).__name__:
            kind = "PRNG" if isinstance(self, MT19937) else "RNG"
            raise ValueError(f"state must be for a {type(self).__name__} {kind}")
        self._set_engine_state(value["state"])
        if not isinstance(self, MT19937):
            set_spares(self._stream, value["has_uint32"], value["uinteger"], spares(self._stream)[2])

    def random_raw(self, size: Shape = None, output: bool = True) -> Any:
        if not output:
            raw_bits(self._stream, 1 if size is None else np.sum(size))
            return None
        return raw_bits(self._stream, ()).item() if size is None else raw_bits(self._stream, size)

    def spawn(self, n_children: int) -> list[Self]:
        if self._seed_seq is None:
            raise TypeError("The underlying SeedSequence does not implement spawning.")
        return [type(self)(seed) for seed in self._seed_seq.spawn(n_children)]


class MT19937(BitGenerator):
    """The Mersenne Twister."""

    __module__ = "numpy.random._mt19937"

    def _start(self, seeds: SeedSequence) -> None:
        key = seeds.generate_state(624)
        key[0] = 2**31
        self._set_engine_state({"key": key, "pos": 623})

    def _engine_state(self) -> dict[str, Any]:
        words = engine_words(self._stream)
        return {"key": words[:-1].astype(np.uint32), "pos": int(words[-1])}

    def _set_engine_state(self, state: dict[str, Any]) -> None:
        key = np.asarray(state["key"], np.uint32)[:624]
        set_engine(self._stream, "MT19937", np.concatenate([key, [state["pos"]]]))

    def jumped(self, jumps: int = 1) -> Self:
        raise unsupported("MT19937.jumped")


class _Congruential(BitGenerator):
    """A generator whose 128-bit state is multiplied and added to at each step."""

    def _engine(self) -> tuple[str, int]:
        """Its name and its multiplier."""
        raise NotImplementedError

    def _start(self, seeds: SeedSequence) -> None:
        a, b, c, d = seeds.generate_state(4, np.uint64).tolist()
        increment = ((c << 64 | d) << 1 | 1) % 2**128
        state = ((increment + (a << 64 | b)) * _PCG_MULTIPLIER + increment) % 2**128
        self._set_engine_state({"state": state, "inc": increment})

    def _engine_state(self) -> dict[str, Any]:
        a, b, c, d = engine_words(self._stream).tolist()
        return {"state": a << 64 | b, "inc": c << 64 | d}

    def _set_engine_state(self, state: dict[str, Any]) -> None:
        words = [state["state"] >> 64, state["state"] & _LONG_WORD, state["inc"] >> 64, state["inc"] & _LONG_WORD]
        set_engine(self._stream, self._engine()[0], np.array(words, np.uint64))

    def advance(self, delta: int) -> Self:
        """Skips `delta` steps, by doubling the step as Brown describes (1994)."""
        state, delta = self._engine_state(), int(delta) % 2**128
        factor, addend = self._engine()[1], state["inc"]
        for bit in range(delta.bit_length()):
            if delta >> bit & 1:
                state["state"] = (state["state"] * factor + addend) % 2**128
            factor, addend = factor * factor % 2**128, (factor + 1) * addend % 2**128
        self._set_engine_state(state)
        set_spares(self._stream, False, 0, spares(self._stream)[2])
        return self

    def jumped(self, jumps: int = 1) -> Self:
        other = type(self)()
        other.state = self.state
        # The period divided by the golden ratio.
        return other.advance(0x9E3779B97F4A7C15F39CC0605CEDC835 * int(jumps))


class PCG64(_Congruential):
    """The permuted congruential generator that `default_rng` uses."""

    __module__ = "numpy.random._pcg64"

    def _engine(self) -> tuple[str, int]:
        return "PCG64", _PCG_MULTIPLIER


class PCG64DXSM(_Congruential):
    """A permuted congruential generator with a stronger output function."""

    __module__ = "numpy.random._pcg64"

    def _engine(self) -> tuple[str, int]:
        return "PCG64DXSM", 0xDA942042E4DD58B5


class SFC64(BitGenerator):
    """The small fast chaotic generator."""

    __module__ = "numpy.random._sfc64"

    def _start(self, seeds: SeedSequence) -> None:
        self._set_engine_state({"state": [*seeds.generate_state(3, np.uint64).tolist(), 1]})
        raw_bits(self._stream, 12)

    def _engine_state(self) -> dict[str, Any]:
        return {"state": engine_words(self._stream)}

    def _set_engine_state(self, state: dict[str, Any]) -> None:
        set_engine(self._stream, "SFC64", np.array(state["state"], np.uint64))


class Philox(BitGenerator):
    """A counter-based generator, which this numpy lacks."""

    __module__ = "numpy.random._philox"

    def __init__(self, seed: Any = None, counter: Any = None, key: Any = None) -> None:
        raise unsupported("numpy.random.Philox")
