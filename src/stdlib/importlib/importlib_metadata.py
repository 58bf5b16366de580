"""The metadata and the entry points of the distributions whose packages are mounted."""

import _files  # type: ignore[import-not-found]
import _mounts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    "Distribution", "EntryPoint", "EntryPoints", "PackageNotFoundError", "distribution", "distributions",
    "entry_points", "metadata", "requires", "version",
]  # fmt: skip

_ENDING = ".dist-info"


class PackageNotFoundError(ModuleNotFoundError):
    def __str__(self) -> str:
        return f"No package metadata was found for {self.args[0]}"


class EntryPoint:
    def __init__(self, name: str, value: str, group: str) -> None:
        self.name, self.value, self.group = name, value, group
        module, _, attribute = value.partition("[")[0].partition(":")
        self.module, self.attr = module.strip(), attribute.strip() or None

    def load(self) -> Any:
        found = _mounts.import_for_caller(self.module)
        for name in self.attr.split(".") if self.attr else ():
            found = getattr(found, name)
        return found

    def matches(self, **params: Any) -> bool:
        return all([getattr(self, name) == value for name, value in params.items()])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, EntryPoint) and repr(self) == repr(other)

    def __hash__(self) -> int:
        return hash(repr(self))

    def __repr__(self) -> str:
        return f"EntryPoint(name={self.name!r}, value={self.value!r}, group={self.group!r})"


class EntryPoints(tuple):  # type: ignore[type-arg]
    __slots__ = ()

    def select(self, **params: Any) -> EntryPoints:
        return EntryPoints([point for point in self if point.matches(**params)])

    def __getitem__(self, name: Any) -> Any:
        for point in self.select(name=name):
            return point
        raise KeyError(name)

    @property
    def names(self) -> set[str]:
        return {point.name for point in self}

    @property
    def groups(self) -> set[str]:
        return {point.group for point in self}


class Distribution:
    def __init__(self, directory: str) -> None:
        self.directory = directory

    @staticmethod
    def from_name(name: str) -> Distribution:
        return distribution(name)

    def read_text(self, filename: str) -> Any:
        path = f"{self.directory}/{filename}"
        return _files.packaged(path).decode() if _mounts.is_file(path) else None

    def _field(self, name: str) -> list[str]:
        lines = self.read_text("METADATA").partition("\n\n")[0].splitlines()
        return [line.partition(":")[2].strip() for line in lines if line.lower().startswith(f"{name}:")]

    @property
    def metadata(self) -> Any:
        return _mounts.import_for_caller("email").message_from_string(self.read_text("METADATA"))

    @property
    def name(self) -> str:
        return self._field("name")[0]

    @property
    def version(self) -> str:
        return self._field("version")[0]

    @property
    def requires(self) -> list[str] | None:
        return self._field("requires-dist") or None

    @property
    def entry_points(self) -> EntryPoints:
        points, group = [], ""
        for line in map(str.strip, (self.read_text("entry_points.txt") or "").splitlines()):
            name, equals, value = line.partition("=")
            if line.startswith("["):
                group = line.strip("[]")
            elif equals and not line.startswith("#"):
                points.append(EntryPoint(name.strip(), value.strip(), group))
        return EntryPoints(points)


def distribution(distribution_name: str) -> Distribution:
    directory = f"{_mounts.ROOT}/{distribution_name.lower().replace('-', '_').replace('.', '_')}{_ENDING}"
    if _mounts.is_file(directory) is None:
        raise PackageNotFoundError(distribution_name)
    return Distribution(directory)


def distributions() -> list[Distribution]:
    names = [name for name, _ in _files.entries(_mounts.ROOT) if name.endswith(_ENDING)]
    return [Distribution(f"{_mounts.ROOT}/{name}") for name in names]


def entry_points(**params: Any) -> EntryPoints:
    return EntryPoints([point for each in distributions() for point in each.entry_points]).select(**params)


def metadata(distribution_name: str) -> Any:
    return distribution(distribution_name).metadata


def requires(distribution_name: str) -> list[str] | None:
    return distribution(distribution_name).requires


def version(distribution_name: str) -> str:
    return distribution(distribution_name).version
