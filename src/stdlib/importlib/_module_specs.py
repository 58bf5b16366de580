"""Where a module is, and how it is run."""

import _files  # type: ignore[import-not-found]
import _mounts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_FILE, _DIRECTORY = 0o100000, 0o040000


class ModuleSpec:
    def __init__(
        self, name: str, loader: Any, *, origin: str | None = None, loader_state: Any = None, is_package: Any = None
    ) -> None:
        self.name, self.loader, self.origin, self.loader_state = name, loader, origin, loader_state
        self.submodule_search_locations: list[str] | None = [] if is_package else None
        self.has_location, self.cached = False, None

    @property
    def parent(self) -> str:
        return self.name.rpartition(".")[0] if self.submodule_search_locations is None else self.name

    def __repr__(self) -> str:
        optional = {"origin": self.origin, "submodule_search_locations": self.submodule_search_locations}
        shown = "".join([f", {name}={value!r}" for name, value in optional.items() if value is not None])
        return f"ModuleSpec(name={self.name!r}, loader={self.loader!r}{shown})"


class SourceFileLoader:
    def __init__(self, fullname: str, path: str) -> None:
        self.name, self.path = fullname, path

    def create_module(self, spec: ModuleSpec) -> Any:
        return _mounts.new_module(spec.name, self.path)

    def exec_module(self, module: Any) -> None:
        _mounts.run(module, self.path, None if _mounts.is_file(self.path) else self.get_source(self.name))

    def get_data(self, path: str) -> bytes:
        return read(path)

    def get_filename(self, name: str | None = None) -> str:
        return self.path

    def get_source(self, fullname: str) -> str:
        from _source_text import decode

        return decode(read(self.path), self.path)

    def is_package(self, fullname: str) -> bool:
        return self.path.endswith("/__init__.py")


def read(path: str) -> bytes:
    content: bytes | None = _files.packaged(path)
    if content is None:
        from _file_objects import open

        with open(path, "rb") as file:
            content = file.read()
    return content


def is_file(path: str) -> bool | None:
    """False for a directory, and None where there is nothing that could be imported."""
    if f"{path}/".startswith(f"{_mounts.ROOT}/") or not _mounts.imports_files():
        return _mounts.is_file(path)
    return {_FILE: True, _DIRECTORY: False}.get(_files.kind(path))


def spec_of_file(name: str, path: str) -> ModuleSpec:
    spec = ModuleSpec(name, SourceFileLoader(name, path), origin=path)
    spec.has_location = True
    if path.endswith("/__init__.py"):
        spec.submodule_search_locations = [path.rpartition("/")[0]]
    return spec


def search(name: str, directories: Any) -> ModuleSpec | None:
    """The first package or file of that name, or else a namespace of all such directories."""
    last, portions = name.rpartition(".")[2], []
    for directory in directories if last and "/" not in last else ():
        base = f"{directory}/{last}"
        is_directory = is_file(base) is False
        for path in (f"{base}/__init__.py",) * is_directory + (f"{base}.py",):
            if is_file(path):
                return spec_of_file(name, path)
        portions += [base] * is_directory
    if not portions:
        return None
    spec = ModuleSpec(name, None)
    spec.submodule_search_locations = portions
    return spec


def spec_in_host_library(name: str) -> ModuleSpec | None:
    """Where the host's source is of a module that the library has too."""
    spec = search(name, [f"{_mounts.ROOT}/{name.replace('.', '/')}".rpartition("/")[0]])
    return spec if spec is not None and spec.has_location else None


def module_from_spec(spec: Any) -> Any:
    create = getattr(spec.loader, "create_module", None)
    module = None if create is None else create(spec)
    if module is None:
        directories = spec.submodule_search_locations
        module = _mounts.new_module(spec.name, directories[0] if directories else spec.origin or "")
    elif not isinstance(getattr(spec.loader, "loader", spec.loader), SourceFileLoader):
        # It may be a module that exists under another name too.
        return module
    module.__name__, module.__doc__, module.__package__ = spec.name, None, spec.parent
    module.__loader__, module.__spec__ = spec.loader, spec
    if spec.submodule_search_locations is not None:
        module.__path__ = spec.submodule_search_locations
    if spec.has_location:
        module.__file__ = spec.origin
    return module
