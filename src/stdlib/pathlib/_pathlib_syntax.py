"""How POSIX and Windows spell paths, and how glob patterns match them."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


class Posix:
    sep = "/"
    altsep: str | None = None
    is_case_sensitive = True

    def splitroot(self, path: str) -> tuple[str, str, str]:
        """The drive, the root and the rest."""
        slashes = len(path) - len(path.lstrip("/"))
        root = "//" if slashes == 2 else "/" if slashes else ""
        return "", root, path[slashes:]

    def parse(self, segments: Sequence[str]) -> tuple[str, str, list[str]]:
        """The drive, the root and the names of the segments joined together."""
        root = ""
        names: list[str] = []
        for segment in segments:
            if segment.startswith("/"):
                root, names = self.splitroot(segment)[1], []
            names += [name for name in segment.split("/") if name and name != "."]
        return "", root, names

    def is_absolute(self, drive: str, root: str) -> bool:
        return bool(root)

    def is_reserved(self, names: Sequence[str]) -> bool:
        return False


class Windows(Posix):
    sep = "\\"
    altsep = "/"
    is_case_sensitive = False

    def splitroot(self, path: str) -> tuple[str, str, str]:
        path = path.replace("/", "\\")
        drive = path[:2] if path[1:2] == ":" and path[0] != "\\" else ""
        if path.startswith("\\\\"):
            pieces = 6 if path[:8].upper() == "\\\\?\\UNC\\" else 4
            drive = "\\".join(path.split("\\")[:pieces])
        root = "\\" if path.startswith("\\", len(drive)) else ""
        return drive, root, path[len(drive) + len(root) :]

    def parse(self, segments: Sequence[str]) -> tuple[str, str, list[str]]:
        drive, root, rest = self.splitroot(self._join(segments))
        if not root and drive.startswith("\\") and not drive.endswith("\\"):
            # A complete network share always has a root; a device has none.
            pieces = drive.split("\\")
            if len(pieces) == 6 or (len(pieces) == 4 and pieces[2] not in "?."):
                root = "\\"
        return drive, root, [name for name in rest.split("\\") if name and name != "."]

    def _join(self, segments: Sequence[str]) -> str:
        drive = root = rest = ""
        for new_drive, new_root, new_rest in map(self.splitroot, segments):
            if new_root or (new_drive and new_drive.lower() != drive.lower()):
                root, rest = new_root, new_rest
            else:
                rest += "\\" + new_rest if rest and rest[-1] != "\\" else new_rest
            drive = new_drive or drive
        if rest and not root and drive[-1:] not in ":\\":
            root = "\\"
        return drive + root + rest

    def is_absolute(self, drive: str, root: str) -> bool:
        return drive.startswith("\\") or bool(drive and root)

    def is_reserved(self, names: Sequence[str]) -> bool:
        for name in names:
            device = name.partition(".")[0].rstrip(" ").upper()
            if (
                (name[-1] in ". " and name != "..")
                or any(character < " " or character in '"*:<>?|' for character in name)
                or device in ("CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$")
                or (len(device) == 4 and device[:3] in ("COM", "LPT") and device[3] in "123456789¹²³")
            ):
                return True
        return False


POSIX = Posix()
WINDOWS = Windows()


def name_matches(name: str, pattern: str, case_sensitive: bool) -> bool:
    import fnmatch

    if case_sensitive:
        return fnmatch.fnmatchcase(name, pattern)
    import re

    return re.match(fnmatch.translate(pattern), name, re.IGNORECASE) is not None


def names_match(names: Sequence[str], patterns: Sequence[str], case_sensitive: bool) -> bool:
    """Matches name by name, where `**` stands for any number of names. A root is an empty first name."""
    reached = {0}
    for position, pattern in enumerate(patterns, 1):
        if pattern != "**":
            reached = {
                at + 1
                for at in reached
                if at < len(names)
                and (names[at] or pattern != "*")
                and name_matches(names[at], pattern, case_sensitive)
            }
        elif reached:
            # A final `**` follows a separator, so there has to be something after that separator.
            reached = set(range(min(reached) + (position == len(patterns)), len(names) + 1))
    return len(names) in reached
