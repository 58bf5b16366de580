"""Files in the formats .npy and .npz."""

from collections.abc import Mapping

from _numpy_support import Array, ArrayLike, np, unsupported
from _numpy_text_files import is_path, open_file

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any, Self

__all__ = ["load", "save", "savez", "savez_compressed"]

_MAGIC = b"\x93NUMPY"
# The header leaves room for the slowest axis to grow to this many digits.
_GROWTH_DIGITS = 21


def _encoded(arr: ArrayLike, allow_pickle: bool) -> bytes:
    a = np.asarray(arr)
    if a.dtype.kind == "O":
        if allow_pickle:
            raise unsupported("saving an array of objects, which needs pickle,")
        raise ValueError("Object arrays cannot be saved when allow_pickle=False")
    fortran = np.isfortran(a)
    header = f"{{'descr': {a.dtype.str!r}, 'fortran_order': {fortran}, 'shape': {a.shape}, }}"
    header += " " * (_GROWTH_DIGITS - len(str(a.shape[-1 if fortran else 0])) if a.ndim else 0)
    header += " " * (64 - (len(header) + 11) % 64) + "\n"
    return bytes(_MAGIC + b"\1\0" + len(header).to_bytes(2, "little") + header.encode() + a.tobytes("A"))


def _read(stream: Any, size: int, what: str) -> bytes:
    data: bytes = stream.read(size)
    if len(data) != size:
        raise ValueError(f"EOF: reading {what}, expected {size} bytes got {len(data)}")
    return data


def _decoded(stream: Any, allow_pickle: bool, max_header_size: int) -> Array:
    from ast import literal_eval
    from math import prod

    version = tuple(_read(stream, 8, "magic string")[6:])
    if version not in ((1, 0), (2, 0), (3, 0)):
        raise ValueError(f"we only support format version (1,0), (2,0), and (3,0), not {version}")
    length = int.from_bytes(_read(stream, 2 if version == (1, 0) else 4, "array header length"), "little")
    if length > max_header_size and not allow_pickle:
        raise ValueError(f"Header info length ({length}) is large and may not be safe to load securely.")
    text = _read(stream, length, "array header").decode()
    try:
        header = literal_eval(text)
    except SyntaxError:
        raise ValueError(f"Cannot parse header: {text!r}") from None
    if not isinstance(header, dict) or set(header) != {"descr", "fortran_order", "shape"}:
        raise ValueError(f"Header does not contain the correct keys: {header!r}")
    dtype, shape = np.dtype(header["descr"]), header["shape"]
    if dtype.kind == "O":
        if allow_pickle:
            raise unsupported("loading an array of objects, which needs pickle,")
        raise ValueError("Object arrays cannot be loaded when allow_pickle=False")
    items = np.frombuffer(_read(stream, prod(shape) * dtype.itemsize, "array data"), dtype).copy()
    return items.reshape(shape, order="F" if header["fortran_order"] else "C")


def _write(file: Any, suffix: str, data: bytes) -> None:
    if hasattr(file, "write"):
        file.write(data)
        return
    path = file if isinstance(file, str) else file.__fspath__()
    with open_file(path if path.endswith(suffix) else path + suffix, "wb") as stream:
        stream.write(data)


def save(file: Any, arr: ArrayLike, allow_pickle: bool = True) -> None:
    """Write one array as a .npy file."""
    _write(file, ".npy", _encoded(arr, allow_pickle))


def _archive(file: Any, args: tuple[Any, ...], named: dict[str, Any], allow_pickle: bool, compress: bool) -> None:
    from io import BytesIO
    from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

    for at, a in enumerate(args):
        if f"arr_{at}" in named:
            raise ValueError(f"Cannot use un-named variables and keyword arr_{at}")
        named[f"arr_{at}"] = a
    data = BytesIO()
    with ZipFile(data, "w", ZIP_DEFLATED if compress else ZIP_STORED) as archive:
        for name, a in named.items():
            archive.writestr(name + ".npy", _encoded(a, allow_pickle))
    _write(file, ".npz", data.getvalue())


def savez(file: Any, *args: ArrayLike, allow_pickle: bool = True, **kwds: ArrayLike) -> None:
    """Write several arrays as a .npz file."""
    _archive(file, args, kwds, allow_pickle, False)


def savez_compressed(file: Any, *args: ArrayLike, allow_pickle: bool = True, **kwds: ArrayLike) -> None:
    """Write several arrays as a compressed .npz file."""
    _archive(file, args, kwds, allow_pickle, True)


class NpzFile(Mapping[str, Array]):
    """The arrays of a .npz file, by name. Each is decoded when it is asked for."""

    __module__ = "numpy.lib.npyio"

    def __init__(self, name: str, members: dict[str, bytes], allow_pickle: bool, max_header_size: int) -> None:
        self._name, self._members = name, members
        self.files, self.allow_pickle, self.max_header_size = list(members), allow_pickle, max_header_size

    def __getitem__(self, key: str) -> Array:
        from io import BytesIO

        if key not in self:
            raise KeyError(f"{key} is not a file in the archive")
        data = self._members[key if key in self._members else key.removesuffix(".npy")]
        return _decoded(BytesIO(data), self.allow_pickle, self.max_header_size) if data.startswith(_MAGIC) else data

    def __contains__(self, key: object) -> bool:
        return key in self._members or isinstance(key, str) and key.removesuffix(".npy") in self._members

    def __iter__(self) -> Iterator[str]:
        return iter(self.files)

    def __len__(self) -> int:
        return len(self.files)

    def __repr__(self) -> str:
        return f"NpzFile {self._name!r} with keys: {', '.join(self.files[:5])}{'...' if len(self.files) > 5 else ''}"

    def close(self) -> None:
        """The file was read whole, and is closed already."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def load(
    file: Any,
    mmap_mode: str | None = None,
    allow_pickle: bool = False,
    fix_imports: bool = True,
    encoding: str = "ASCII",
    *,
    max_header_size: int = 10000,
) -> Any:
    """The array in a .npy file, or those in a .npz file. `fix_imports` and `encoding` concern only pickles."""
    if mmap_mode is not None:
        raise unsupported("load with `mmap_mode`")
    if encoding not in ("ASCII", "latin1", "bytes"):
        raise ValueError("encoding must be 'ASCII', 'latin1', or 'bytes'")
    if is_path(file):
        with open_file(file, "rb") as stream:
            return load(stream, None, allow_pickle, max_header_size=max_header_size)
    start = file.read(len(_MAGIC))
    if not start:
        raise EOFError("No data left in file")
    file.seek(-len(start), 1)
    if start == _MAGIC:
        return _decoded(file, allow_pickle, max_header_size)
    if start.startswith((b"PK\3\4", b"PK\5\6")):
        from zipfile import ZipFile

        with ZipFile(file) as archive:
            members = {name.removesuffix(".npy"): archive.read(name) for name in archive.namelist()}
        name = getattr(file, "name", None)
        return NpzFile(name if isinstance(name, str) else "object", members, allow_pickle, max_header_size)
    if allow_pickle:
        raise unsupported("loading a pickle")
    raise ValueError(
        "This file contains pickled (object) data. If you trust the file you can load it unsafely using the "
        "`allow_pickle=` keyword argument or `pickle.load()`."
    )
