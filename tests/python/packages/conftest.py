"""Packages that are made for one test."""

import importlib
import itertools
import textwrap

import pytest

NUMBERS = itertools.count()


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Puts a package on the host's path, and gives its name. The host caches by name, so each has a new one.

    With a `version` it has a distribution, which `requires` others.
    """
    site = tmp_path / "site"
    site.mkdir()
    monkeypatch.syspath_prepend(site)

    def make(files, version=None, requires=()):
        name = f"made_up_{next(NUMBERS)}"
        files = {"__init__.py": files} if isinstance(files, str | bytes) else files
        files = {f"{name}/{path}": text for path, text in files.items()}
        if version:
            fields = [f"Name: {name}", f"Version: {version}", *[f"Requires-Dist: {each}" for each in requires]]
            files |= {f"{name}-1.dist-info/METADATA": "\n".join(fields), f"{name}-1.dist-info/top_level.txt": name}
        for path, text in files.items():
            (site / path).parent.mkdir(parents=True, exist_ok=True)
            (site / path).write_bytes(text if isinstance(text, bytes) else textwrap.dedent(text).encode())
        importlib.invalidate_caches()
        return name

    make.site = site
    return make
