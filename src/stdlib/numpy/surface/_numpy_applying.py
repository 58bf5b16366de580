"""Applying a script's function to the items or lines of arrays."""

from _numpy import normalize_axis
from _numpy_support import Array, ArrayLike, Axis, np, wrapped

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["apply_along_axis", "apply_over_axes", "vectorize"]

_NEEDS_OTYPES = "cannot call `vectorize` on size 0 inputs unless `otypes` is set"


def apply_along_axis(func1d: Any, axis: int, arr: ArrayLike, *args: Any, **kwargs: Any) -> Array:
    """What a function gives for each line along an axis. The first result decides the dtype."""
    a = np.asarray(arr)
    axis = normalize_axis(axis, a.ndim)
    lines, results = np.moveaxis(a, axis, -1), None
    for place in np.ndindex(lines.shape[:-1]):
        result = np.asarray(func1d(lines[*place, ...], *args, **kwargs))
        if results is None:
            results = np.zeros(lines.shape[:-1] + result.shape, result.dtype)
        results[*place, ...] = result
    if results is None:
        raise ValueError("Cannot apply_along_axis when any iteration dimensions are 0")
    return wrapped(results.transpose([*range(axis), *range(a.ndim - 1, results.ndim), *range(axis, a.ndim - 1)]), arr)


def apply_over_axes(func: Any, a: Array, axes: Axis) -> Array:
    """`func(a, axis)` for one axis after another, with the dimensions kept."""
    result = np.asarray(a)
    ndim = result.ndim
    for axis in axes if np.ndim(axes) else (axes,):
        axis = axis + ndim if axis < 0 else axis
        result = func(result, axis)
        if result.ndim != ndim:
            result = np.expand_dims(result, axis)
        if result.ndim != ndim:
            raise ValueError("function is not returning an array of the correct shape")
    return result


def _core_dimensions(signature: str) -> list[list[tuple[str, ...]]]:
    """The names of the dimensions of each input, and of each output."""
    import re

    text = "".join(signature.split())
    group = r"\((?:\w+(?:,\w+)*)?\)"
    if not re.fullmatch(f"{group}(?:,{group})*->{group}(?:,{group})*", text):
        raise ValueError(f"not a valid gufunc signature: {text}")
    return [[tuple(re.findall(r"\w+", one)) for one in re.findall(group, side)] for side in text.split("->")]


def _note_lengths(lengths: dict[str, int], a: Array, names: tuple[str, ...]) -> None:
    if a.ndim < len(names):
        raise ValueError(
            f"{a.ndim}-dimensional argument does not have enough dimensions for all core dimensions {names!r}"
        )
    for name, length in zip(names, a.shape[a.ndim - len(names) :], strict=True):
        if lengths.setdefault(name, length) != length:
            raise ValueError(f"inconsistent size for core dimension {name!r}: {length!r} vs {lengths[name]!r}")


def _objects(items: list[Any], shape: tuple[int, ...]) -> Array:
    return np.fromiter(items, object, len(items)).reshape(shape)


class vectorize:
    """A function of single items, made to take arrays."""

    def __init__(
        self,
        pyfunc: Any = None,
        otypes: Any = None,
        doc: str | None = None,
        excluded: Any = None,
        cache: bool = False,
        signature: str | None = None,
    ) -> None:
        if pyfunc is not None and not callable(pyfunc):
            raise TypeError("When used as a decorator, only accepts keyword arguments.")
        if isinstance(otypes, str):
            for code in otypes:
                if code not in np.typecodes["All"]:
                    raise ValueError(f"Invalid otype specified: {code}")
        elif np.iterable(otypes):
            otypes = [np.dtype(one).char if np.dtype(one).kind in "SU" else np.dtype(one) for one in otypes]
        elif otypes is not None:
            raise ValueError("Invalid otype specification")
        if signature is not None:
            _core_dimensions(signature)
        self.otypes, self.excluded, self.cache, self.signature = otypes, set(excluded or ()), cache, signature
        self.__doc__ = doc
        self._adopt(pyfunc)

    def _adopt(self, pyfunc: Any) -> None:
        self.pyfunc = pyfunc
        if hasattr(pyfunc, "__name__"):
            self.__name__ = pyfunc.__name__
        if self.__doc__ is None and pyfunc is not None:
            self.__doc__ = getattr(pyfunc, "__doc__", None)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        if self.pyfunc is None:
            self._adopt(*args, **kwargs)
            return self
        function, inputs = self.pyfunc, args
        if kwargs or self.excluded:
            given: dict[Any, Any] = dict(enumerate(args)) | kwargs
            keys = [key for key in given if key not in self.excluded]
            inputs = tuple([given[key] for key in keys])

            def function(*items: Any) -> Any:
                given.update(zip(keys, items, strict=True))
                return self.pyfunc(*[given[at] for at in range(len(args))], **{name: given[name] for name in kwargs})

        if self.signature is not None:
            results = self._by_blocks(function, inputs)
        elif inputs:
            results = self._by_items(function, inputs)
        else:
            return function()
        return results[0] if len(results) == 1 else tuple(results)

    def _by_items(self, function: Any, inputs: tuple[Any, ...]) -> list[Array]:
        otypes, results = self.otypes, []
        if otypes is None:
            arrays = [np.asarray(a) for a in inputs]
            if not all(a.size for a in arrays):
                raise ValueError(_NEEDS_OTYPES)
            # A trial call finds the dtypes. Without `cache`, the first items are then passed again.
            trial = function(*[a.flat[0] for a in arrays])
            otypes = [np.asarray(one).dtype.char for one in (trial if isinstance(trial, tuple) else (trial,))]
            results = [trial] if self.cache else []
        spread = np.broadcast_arrays(*[np.asarray(a, object) for a in inputs])
        results += map(function, *[a.ravel().tolist()[len(results) :] for a in spread], strict=True)
        columns = [results] if len(otypes) == 1 else [[one[at] for one in results] for at in range(len(otypes))]
        return [_objects(column, spread[0].shape).astype(otypes[at]) for at, column in enumerate(columns)]

    def _by_blocks(self, function: Any, inputs: tuple[Any, ...]) -> list[Array]:
        taken, given = _core_dimensions(self.signature or "")
        if len(inputs) != len(taken):
            raise TypeError(f"wrong number of positional arguments: expected {len(taken)}, got {len(inputs)}")
        pairs = list(zip(map(np.asarray, inputs), taken, strict=True))
        lengths: dict[str, int] = {}
        for a, names in pairs:
            _note_lengths(lengths, a, names)
        outer = np.broadcast_shapes(*[a.shape[: a.ndim - len(names)] for a, names in pairs])
        arrays = [np.broadcast_to(a, outer + a.shape[a.ndim - len(names) :]) for a, names in pairs]
        outputs: list[Array] = []
        for place in np.ndindex(outer):
            results = function(*[a[place] for a in arrays])
            results = results if isinstance(results, tuple) else (results,)
            if len(results) != len(given):
                raise ValueError(f"wrong number of outputs from pyfunc: expected {len(given)}, got {len(results)}")
            for at, result in enumerate(results):
                if at == len(outputs):
                    first = np.asarray(result)
                    _note_lengths(lengths, first, given[at])
                    dtype = first.dtype if self.otypes is None else self.otypes[at]
                    outputs.append(np.empty(outer + tuple([lengths[name] for name in given[at]]), dtype))
                outputs[at][place] = result
        if outputs:
            return outputs
        if self.otypes is None:
            raise ValueError(_NEEDS_OTYPES)
        if any(name not in lengths for names in given for name in names):
            raise ValueError(
                "cannot call `vectorize` with a signature including new output dimensions on size 0 inputs"
            )
        shapes = [outer + tuple([lengths[name] for name in names]) for names in given]
        return [np.empty(shape, self.otypes[at]) for at, shape in enumerate(shapes)]
