"""Names for annotations."""

from typing import Any, TypeAliasType, TypeVar

from _numpy_support import np

__all__ = ["Array0D", "Array1D", "Array2D", "Array3D", "Array4D", "ArrayLike", "DTypeLike", "NDArray"]

ScalarT = TypeVar("ScalarT")
_alias: Any = TypeAliasType


def _array_alias(name: str, lengths: tuple[Any, ...]) -> Any:
    return _alias(name, np.ndarray[tuple.__class_getitem__(lengths), np.dtype[ScalarT]], type_params=(ScalarT,))


ArrayLike = _alias("ArrayLike", Any)
DTypeLike = _alias("DTypeLike", Any)
NDArray = _array_alias("NDArray", (Any, ...))
Array0D = _array_alias("Array0D", ())
Array1D = _array_alias("Array1D", (int,))
Array2D = _array_alias("Array2D", (int, int))
Array3D = _array_alias("Array3D", (int, int, int))
Array4D = _array_alias("Array4D", (int, int, int, int))
