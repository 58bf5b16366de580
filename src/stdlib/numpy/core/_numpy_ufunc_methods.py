"""What ufuncs do by way of other operations: masks, second results, `outer`, `at` and `reduceat`, and overrides."""

from _numpy import apply_at, normalize_axes, normalize_axis, on_objects
from _numpy_support import Array, ArrayLike, Axis, DTypeLike, np, own_method, stored_in, unsupported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["frompyfunc"]

_NUMBERS = (bool, int, float, complex)


def overridden(ufunc: Any, method: str, /, *arguments: Any, **options: Any) -> Any:
    """Asks each operand that has `__array_ufunc__`, subclasses first."""
    count = ufunc.nin if method == "__call__" else {"outer": 2, "reduceat": 2, "at": 3}.get(method, 1)
    inputs, rest = arguments[:count], arguments[count:]
    if method == "__call__" and rest:
        options["out"] = rest
    else:
        options |= zip(("axis", "dtype", "out", "keepdims", "initial", "where"), rest, strict=False)
    if options.get("out") is None:
        options.pop("out", None)
    elif not isinstance(options["out"], tuple):
        options["out"] = (options["out"],)
    waiting = list(
        {type(value): value for value in arguments[::-1] if hasattr(type(value), "__array_ufunc__")}.values()
    )[::-1]
    while waiting:
        value = waiting.pop(
            next(
                at
                for at, it in enumerate(waiting)
                if not any(isinstance(other, type(it)) for other in waiting[at + 1 :])
            )
        )
        if value.__array_ufunc__ is None:
            raise TypeError(f"operand {type(value).__name__!r} does not support ufuncs (__array_ufunc__=None)")
        result = value.__array_ufunc__(ufunc, method, *inputs, **options)
        if result is not NotImplemented:
            return result
    classes = ", ".join(repr(type(value).__name__) for value in inputs)
    raise TypeError(
        f"operand type(s) all returned NotImplemented from __array_ufunc__({ufunc!r}, {method!r}): {classes}"
    )


def _mask(where: ArrayLike) -> Array:
    return np.asarray(where).astype(bool, casting="safe" if type(where) is np.ndarray else "unsafe", copy=False)


def call_where(ufunc: Any, where: ArrayLike, out: Array, dtype: DTypeLike, casting: str | None, /, *inputs: Any) -> Any:
    """Only the chosen items are computed, so the others raise no warning."""
    if override := own_method(where, "__array_ufunc__"):
        given = {"out": None if out is None else (out,), "dtype": dtype, "casting": casting, "where": where}
        return override(ufunc, "__call__", *inputs, **{name: it for name, it in given.items() if it is not None})
    mask, inputs = _mask(where), tuple(value if type(value) in _NUMBERS else np.asarray(value) for value in inputs)
    shape = np.broadcast_shapes(mask.shape, np.shape(out), *map(np.shape, inputs))
    if out is not None and out.shape != shape:
        raise ValueError(
            f"non-broadcastable output operand with shape {out.shape} doesn't match the broadcast shape {shape}"
        )
    mask = np.broadcast_to(mask, shape)
    chosen = [value if type(value) in _NUMBERS else np.broadcast_to(value, shape)[mask] for value in inputs]
    values = ufunc(*chosen, out=None if out is None else out[mask], dtype=dtype, casting=casting or "same_kind")
    result = np.zeros(shape, np.asarray(values).dtype) if out is None else out
    result[mask] = values
    return result if shape or out is not None else result[()]


def _frexp(x: Array) -> tuple[Any, Any]:
    import math

    exponents = np.array([math.frexp(item)[1] for item in x.ravel().tolist()], np.int32).reshape(x.shape)
    return np.ldexp(x, -exponents), exponents[()]


def twofold(ufunc: Any, /, *arguments: Any, out: Any = None, where: Any = True, **options: Any) -> tuple[Any, Any]:
    if where is not True or options:
        raise unsupported(f"any keyword of {ufunc.__name__} but `out`")
    inputs, outputs = arguments[: ufunc.nin], (*(out or arguments[ufunc.nin :]), None, None)
    if ufunc is np.divmod:
        results = np.floor_divide(*inputs), np.remainder(*inputs)
    else:
        x = np.asarray(np.copysign(inputs[0], inputs[0]))
        finite = np.where(np.isinf(x), 0, x)
        results = _frexp(x) if ufunc is np.frexp else (np.copysign(finite - np.trunc(finite), x), np.trunc(x))
    return stored_in(outputs[0], results[0]), stored_in(outputs[1], results[1])


def computed(ufunc: Any, /, *inputs: Any) -> Array:
    """The loops that the engine leaves to this file: those of spans, and the rarer ones of complex numbers."""
    if ufunc.nin == 2:
        from _numpy_time_values import computed

        return computed(ufunc.__name__, *inputs)
    if ufunc is np.sign:
        return np.where(np.isnat(inputs[0]), np.nan, np.sign(np.asarray(inputs[0]).view(int)))
    name, numbers = ufunc.__name__.replace("arc", "a"), np.asarray(inputs[0], complex)
    return np.array([_by_cmath(name, number) for number in numbers.ravel().tolist()], complex).reshape(numbers.shape)


def _by_cmath(name: str, number: complex) -> complex:
    import cmath

    try:
        return complex(getattr(cmath, name)(number))
    except ValueError:
        # The poles of arctan and arctanh lie on the unit circle, and all else that fails is not finite.
        parts = [part * cmath.inf if part else part for part in (number.real, number.imag)]
        return complex(*parts) if abs(number) == 1 else complex(cmath.nan, cmath.nan)


def _combine(ufunc: Any, dtype: Any, left: Any, right: Any) -> Any:
    if type(ufunc) is PythonUfunc:
        return ufunc._function(left, right)
    return on_objects(ufunc, left, right) if dtype.hasobject else ufunc(left, right)


def reduce_slowly(ufunc: Any, array: Array, axes: tuple[int, ...], dtype: Any, where: ArrayLike, initial: Any) -> Array:
    """`reduce` with a mask or of objects. `initial` is `...` if absent, and the result keeps the reduced axes."""
    has_identity = ufunc.identity is not None
    if where is not True and initial is ... and (not has_identity or dtype.hasobject):
        raise ValueError(
            f"reduction operation {ufunc.__name__!r} does not have an identity, so to use a where mask one has to "
            "specify 'initial'"
        )
    array, mask = array.astype(dtype, copy=False), np.broadcast_to(_mask(where), array.shape)
    if (
        where is not True
        and not dtype.hasobject
        and (has_identity or ufunc in (np.maximum, np.minimum, np.fmax, np.fmin))
    ):
        neutral = np.asarray(ufunc.identity if has_identity else initial).astype(dtype)
        options = {} if initial is ... else {"initial": initial}
        return np.asarray(ufunc.reduce(np.where(mask, array, neutral), axes, dtype, keepdims=True, **options))
    order = [*[axis for axis in range(array.ndim) if axis not in axes], *sorted(axes)]
    result = np.empty([1 if axis in axes else length for axis, length in enumerate(array.shape)], dtype)
    shape, totals = (result.size, array.size // max(result.size, 1)), result.reshape(-1)
    lanes, masks = array.transpose(order).reshape(shape), mask.transpose(order).reshape(shape)
    for index in range(result.size):
        items = iter(
            (lanes[index] if where is True else lanes[index][masks[index]]).tolist()
            if dtype.hasobject
            else lanes[index][masks[index]]
        )
        total = next(items, ...) if initial is ... or initial is None else initial
        if total is ... and not has_identity:
            raise ValueError(f"zero-size array to reduction operation {ufunc.__name__} which has no identity")
        for item in items:
            total = _combine(ufunc, dtype, total, item)
        totals[index] = ufunc.identity if total is ... else total
    return result


def accumulate_slowly(ufunc: Any, lanes: Array) -> Array:
    result = lanes.copy()
    for lane in result.reshape(-1, result.shape[-1]) if result.size else ():
        for index in range(1, len(lane)):
            lane[index] = _combine(ufunc, result.dtype, lane[index - 1], lane[index])
    return result


def outer(ufunc: Any, A: ArrayLike, B: ArrayLike, /, **options: Any) -> Any:
    if ufunc.nin != 2:
        raise ValueError("outer product only supported for binary functions")
    left, right = np.asarray(A), np.asarray(B)
    return ufunc(left.reshape(left.shape + (1,) * right.ndim), right, **options)


def at(ufunc: Any, a: Array, indices: Any, b: ArrayLike = None, /) -> None:
    if type(a) is not np.ndarray:
        raise TypeError("first operand must be array")
    if (b is None) != (ufunc.nin == 1):
        raise ValueError(
            "second operand needed for ufunc" if b is None else "second operand provided when ufunc is unary"
        )
    positions = np.asarray(np.arange(a.size).reshape(a.shape)[indices])
    values = [] if b is None else [np.broadcast_to(b, positions.shape)]
    is_plain = values and type(ufunc) is np.ufunc and np.can_cast(values[0].dtype, a.dtype)
    if is_plain and apply_at(ufunc, a, positions, values[0].astype(a.dtype, copy=False)):
        return
    items, operands = a.ravel(), [value.flatten() for value in values]
    for number, position in enumerate(positions.ravel().tolist()):
        items[position : position + 1] = ufunc(
            items[position : position + 1], *[it[number : number + 1] for it in operands]
        )
    a[...] = items.reshape(a.shape)


def reduceat(
    ufunc: Any, array: ArrayLike, indices: ArrayLike, axis: int = 0, dtype: DTypeLike = None, out: Array = None
) -> Any:
    array, starts = np.asarray(array), np.asarray(indices, int).tolist()
    axis = normalize_axis(axis, array.ndim)
    before, length = (slice(None),) * axis, array.shape[axis]
    for start in starts:
        if not 0 <= start < length:
            raise IndexError(f"index {start} out-of-bounds in {ufunc.__name__}.reduceat [0, {length})")
    spans = [slice(start, max(end, start + 1)) for start, end in zip(starts, [*starts[1:], length], strict=False)]
    pieces = [_from_first(ufunc, array[(*before, span)], axis, dtype) for span in spans or [slice(1)]]
    return stored_in(out, np.concatenate(pieces, axis)[(*before, slice(len(spans)))].copy())


def _from_first(ufunc: Any, piece: Array, axis: int, dtype: DTypeLike) -> Array:
    """Its reduction. A sum of floats starts from the first item, and adds the sum of the others."""
    if ufunc is np.add and piece.dtype.kind in "fc" and dtype is None and piece.ndim == 1:
        return piece[:1] + piece[1:].sum()
    return ufunc.reduce(piece, axis, dtype, keepdims=True)


class PythonUfunc:
    """A function of Python's that is applied to each item, and gives objects."""

    def __init__(self, function: Any, nin: int, nout: int, identity: Any) -> None:
        self._function, self.nin, self.nout, self.nargs, self.identity = function, nin, nout, nin + nout, identity
        self.__name__ = f"{getattr(function, '__name__', '?')} (vectorized)"

    def __repr__(self) -> str:
        return f"<ufunc {self.__name__!r}>"

    def __call__(self, *inputs: ArrayLike, out: Array = None) -> Any:
        if len(inputs) != self.nin:
            raise TypeError(f"{self.__name__}() takes {self.nin} positional arguments but {len(inputs)} were given")
        if any(hasattr(type(value), "__array_ufunc__") for value in inputs):
            return overridden(self, "__call__", *inputs, out=out)
        shape = np.broadcast_shapes(*map(np.shape, inputs))
        answers = list(
            map(self._function, *[np.broadcast_to(value, shape).ravel().tolist() for value in inputs], strict=True)
        )
        columns = [answers] if self.nout == 1 else [[answer[at] for answer in answers] for at in range(self.nout)]
        results = tuple(np.fromiter(column, object).reshape(shape)[... if shape else ()] for column in columns)
        if self.nout == 1:
            return stored_in(out, results[0])
        return tuple(map(stored_in, out or [None] * self.nout, results, strict=True))

    def reduce(
        self, array: ArrayLike, axis: Axis = 0, dtype: DTypeLike = None, *, keepdims: bool = False, initial: Any = ...
    ) -> Any:
        array = np.asarray(array)
        axes = normalize_axes(axis, array.ndim)
        result = reduce_slowly(self, array, axes, np.dtype(dtype or object), True, initial)
        return result if keepdims else result.squeeze(axes)[()]

    def accumulate(self, array: ArrayLike, axis: int = 0, dtype: DTypeLike = None) -> Array:
        return accumulate_slowly(self, np.asarray(array, dtype or object).swapaxes(axis, -1)).swapaxes(axis, -1)

    outer, at, reduceat = outer, at, reduceat


def frompyfunc(func: Any, /, nin: int, nout: int, *, identity: Any = None) -> PythonUfunc:
    if not callable(func):
        raise TypeError("function must be callable")
    return PythonUfunc(func, nin, nout, identity)
