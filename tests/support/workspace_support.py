"""Makes and compares the directories that the workspace's tests use."""

import hashlib
import os
import stat
import struct
from pathlib import Path

SCRIPTS = sorted((Path(__file__).resolve().parents[1] / "scripts" / "files").glob("*.py"))
IMPORTS = "import os, shutil\nfrom pathlib import Path\n"
ACCESS_ACL, DEFAULT_ACL = "system.posix_acl_access", "system.posix_acl_default"

_TABLE = 'name,city,amount\nZoë,"Köln, DE",12.50\nRené,"two\nlines",7\n"say ""hi""",Orléans,€3\n'
_SETTINGS = '{\n  "naïve": [1, 2.5, null],\n  "title": "café"\n}\n'
_NOTES = "première ligne\n\nsecond line \nno ending"


def _saved_forms(text, suffix):
    """As editors and spreadsheets save it. The name says how to read it."""
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252"):
        for ending_name, ending in (("lf", "\n"), ("crlf", "\r\n"), ("cr", "\r")):
            yield f"saved/données {ending_name}.{encoding}.{suffix}", text.replace("\n", ending).encode(encoding)
    yield f"saved/big-endian crlf.utf-16.{suffix}", ("\ufeff" + text.replace("\n", "\r\n")).encode("utf-16-be")


def make_samples(root):
    files = {
        "a.txt": "one\ntwo\nthree\n",
        ".hidden": "h",
        "src/main.py": "print()\n",
        "src/lib/util.py": "",
        "empty/": "",
    }
    files |= {"src/lib/.cache/x.py": "x", "src/[odd] name.txt": "odd", "docs/Résumé.md": "# é\n", "link": Path("src")}
    for text, suffix in ((_TABLE, "csv"), (_SETTINGS, "json"), (_NOTES, "txt")):
        files.update(_saved_forms(text, suffix))
    return make_tree(root, files)


def make_tree(root, files):
    """A name that ends in a slash is a directory, and a `Path` is the target of a link."""
    root.mkdir(exist_ok=True)
    for name, content in files.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if name.endswith("/"):
            path.mkdir(exist_ok=True)
        elif isinstance(content, Path):
            path.symlink_to(content)
        else:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
    return root


def acl(owner, users, group, mask, others):
    """As Linux stores it. `users` has the permissions of each named user."""
    nobody = 0xFFFFFFFF
    entries = [(1, owner, nobody), *((2, bits, user) for user, bits in sorted(users.items()))]
    entries += [(4, group, nobody), (0x10, mask, nobody), (0x20, others, nobody)]
    return struct.pack("<I", 2) + b"".join(struct.pack("<HHI", *entry) for entry in entries)


def attributes(path):
    return {name: os.getxattr(path, name) for name in os.listxattr(path) if not name.startswith("security.")}


def commit(workspace, transaction):
    workspace.approve(transaction.id, by="test")
    return workspace.commit(transaction.id)


def snapshot(root):
    """The mode of everything below `root`, with the bytes of each file and the target of each link."""
    found = {}
    for directory, directories, files in os.walk(root):
        for path in (Path(directory, name) for name in directories + files):
            mode = path.lstat().st_mode
            content = path.read_bytes() if stat.S_ISREG(mode) else os.readlink(path) if stat.S_ISLNK(mode) else None
            found[path.relative_to(root).as_posix()] = (stat.filemode(mode), content)
    return found


def transcript(stdout, root):
    """What a script printed, and how the tree differs from the samples."""
    import tempfile

    with tempfile.TemporaryDirectory() as scratch:
        before = snapshot(make_samples(Path(scratch)))
    after = snapshot(root)
    lines = [f"gone {path}" for path in sorted(before.keys() - after.keys())]
    for path, (mode, content) in sorted(after.items()):
        if before.get(path) != (mode, content):
            is_long = isinstance(content, bytes) and len(content) > 40
            lines.append(f"{mode} {path} {hashlib.sha256(content).hexdigest()[:16] if is_long else repr(content)}")
    return stdout + "--- tree\n" + "".join(line + "\n" for line in lines)
