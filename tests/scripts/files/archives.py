import os
import shutil
import zipfile
from pathlib import Path

for name in ("site/index.html", "site/img/logo.svg"):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(name)

for arguments in (("whole", "zip", "site"), ("out/part", "zip", "site", "img"), ("named", "zip", None, "site")):
    made = shutil.make_archive(*arguments)
    with zipfile.ZipFile(made) as archive:
        print(os.path.isabs(made), os.path.relpath(made), sorted(archive.namelist()))

with zipfile.ZipFile("whole.zip", "a") as archive:
    archive.writestr("../outside", "")
shutil.unpack_archive(Path("whole.zip"), "copy")
print(sorted(str(path) for path in Path("copy").rglob("*")), Path("copy/img/logo.svg").read_text())

for action in (
    lambda: shutil.make_archive("a", "rar"),
    lambda: shutil.make_archive("a", "zip", "absent"),
    lambda: shutil.make_archive("a", "zip", "whole.zip"),
    lambda: shutil.unpack_archive("site/index.html"),
    lambda: shutil.unpack_archive("site/index.html", format="zip"),
):
    try:
        action()
    except (OSError, ValueError) as error:
        print(type(error).__name__, error)

# An archive holds the times of its files.
for name in ("whole.zip", "out/part.zip", "named.zip"):
    os.remove(name)
