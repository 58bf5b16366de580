"""Names for annotations."""

from typing import Any

from _numpy_support import np

__all__ = ["Array0D", "Array1D", "Array2D", "Array3D", "Array4D", "ArrayLike", "DTypeLike", "NDArray"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    ndarray = dict
    dtype = list
else:
    ndarray, dtype = np.ndarray, np.dtype

type ArrayLike = Any
type DTypeLike = Any
type NDArray[ScalarT] = ndarray[tuple[Any, ...], dtype[ScalarT]]
type Array0D[ScalarT] = ndarray[tuple[()], dtype[ScalarT]]
type Array1D[ScalarT] = ndarray[tuple[int], dtype[ScalarT]]
type Array2D[ScalarT] = ndarray[tuple[int, int], dtype[ScalarT]]
type Array3D[ScalarT] = ndarray[tuple[int, int, int], dtype[ScalarT]]
type Array4D[ScalarT] = ndarray[tuple[int, int, int, int], dtype[ScalarT]]
