"""Builds the package in each way that users do, and tries it in clean environments outside the checkout.

The wheel, the sdist and the git URL each go into every Python given, and a free-threaded one gets a wheel of its own.
The git URL installs HEAD, without uncommitted changes. Every build shares one target directory.
"""

import argparse
import email
import json
import os
import re
import subprocess
import sys
import tarfile
import tempfile
import time
import tomllib
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LICENCES = ("LICENSE-APACHE", "LICENSE-MIT", "NOTICE", *(f"licenses/{path.name}" for path in ROOT.glob("licenses/*")))
MANYLINUX = (2, 28)
# Those that need only pytest and Hypothesis, and hold on every platform.
CORE_TESTS = [
    "tests/python/test_scripts.py",
    "tests/python/api/test_host_threads.py",
    "tests/python/api/test_parallel_calls.py",
    "tests/python/api/test_runs.py",
    "tests/python/checkpoints/test_state.py",
    "tests/python/cli/test_cli.py",
]
IS_FREE_THREADED = "import sysconfig; print(sysconfig.get_config_var('Py_GIL_DISABLED') == 1)"
IMPORT_MILLISECONDS = 30
TIME_IMPORT = "import time; start = time.perf_counter(); import interpretthis; print(time.perf_counter() - start)"

DEPENDENT_MANIFEST = """\
[package]
name = "dependent"
edition = "2024"

[dependencies]
interpretthis = {{ path = '{root}' }}
serde = {{ version = "1", features = ["derive"] }}
"""


def run(*command: str | Path, cwd: Path = ROOT) -> str:
    process = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", errors="replace")
    require(process.returncode == 0, f"{' '.join(map(str, command))} failed:\n{process.stdout}{process.stderr}")
    return process.stdout


def require(condition: object, message: str) -> None:
    if not condition:
        sys.exit(message)


class Checks:
    def __init__(self, options: argparse.Namespace, scratch: Path) -> None:
        self.options = options
        self.scratch = scratch
        self.profile = ("--profile", "dev" if options.quick else "release")
        self.pythons: list[str] = options.python or [sys.executable]

    def wheel(self) -> None:
        if self.options.wheel:
            return self._try_wheel(self.options.wheel, self.pythons)
        free_threaded = [python for python in self.pythons if run(python, "-c", IS_FREE_THREADED) == "True\n"]
        if others := [python for python in self.pythons if python not in free_threaded]:
            self._try_wheel(self._build_wheel(others[0]), others)
        for python in free_threaded:
            self._try_wheel(self._build_wheel(python), [python])

    def _build_wheel(self, python: str) -> Path:
        folder = Path(tempfile.mkdtemp(dir=self.scratch))
        zig = ("--zig", "--compatibility", "manylinux_{}_{}".format(*MANYLINUX)) if self.options.zig else ()
        run(sys.executable, "-m", "maturin", "build", "--locked", *self.profile, *zig, "-i", python, "--out", folder)
        (wheel,) = folder.glob("*.whl")
        return wheel

    def _audit(self, wheel: Path) -> None:
        report = json.loads(run(sys.executable, "-m", "auditwheel", "show", "--json", wheel))
        tag = report["overall_tag"]
        glibc = re.match(r"manylinux_(\d+)_(\d+)_", tag)
        require(glibc and (int(glibc[1]), int(glibc[2])) <= MANYLINUX, f"auditwheel finds the wheel to be {tag}")
        print(f"  auditwheel: {tag}")

    def _try_wheel(self, wheel: Path, pythons: list[str]) -> None:
        with zipfile.ZipFile(wheel) as archive:
            names = archive.namelist()
            (metadata,) = (name for name in names if name.endswith(".dist-info/METADATA"))
            fields = email.message_from_bytes(archive.read(metadata))
        sources = (path for path in (ROOT / "python/interpretthis").rglob("*") if path.suffix in (".py", ".pyi"))
        expected = {path.relative_to(ROOT / "python").as_posix() for path in sources} | {"interpretthis/py.typed"}
        expected |= {metadata.replace("METADATA", f"licenses/{name}") for name in LICENCES}
        require(expected <= set(names), f"the wheel lacks {sorted(expected - set(names))}")
        require(not any(name.endswith(".pyc") for name in names), "the wheel holds bytecode")
        needed = [
            re.split(r"[^\w-]", each)[0] for each in fields.get_all("Requires-Dist", []) if "extra ==" not in each
        ]
        require(needed == ["chardet"], f"the wheel must need chardet alone, and it needs {needed}")
        require("LGPL-3.0-only" in fields["License-Expression"], "the metadata does not name the LGPL")
        print(f"  {wheel.name}: {wheel.stat().st_size / 1e6:.1f} MB")
        if self.options.zig:
            self._audit(wheel)
        for base in pythons:
            python = self._install(base, str(wheel.resolve()))
            if self.options.tests:
                self._test(python, wheel.resolve())

    def _test(self, python: Path, wheel: Path) -> None:
        tests, requirements = CORE_TESTS, ["hypothesis", "pytest", "pytest-xdist", "tzdata"]
        if self.options.tests == "all":
            project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
            extras = f"{wheel}[postgres,redis,tools,types]"
            tests, requirements = ["tests/python"], [extras, *project["dependency-groups"]["dev"]]
        run(python, "-m", "pip", "install", "--prefer-binary", *requirements)
        print(f"  {run(python, '-m', 'pytest', '--quiet', '--numprocesses', 'auto', *tests).splitlines()[-1]}")

    def sdist(self) -> None:
        run(sys.executable, "-m", "maturin", "sdist", "--out", self.scratch)
        (sdist,) = self.scratch.glob("*.tar.gz")
        with tarfile.open(sdist) as archive:
            names = {name.partition("/")[2] for name in archive.getnames()}
        expected = {*LICENCES, "Cargo.lock", "README.md", "CONFORMANCE.md", "THREAT_MODEL.md"}
        require(expected <= names, f"the sdist lacks {sorted(expected - names)}")
        require(not any(name.endswith((".so", ".pyd", ".pyc")) for name in names), "the sdist holds built files")
        print(f"  {sdist.name}: {sdist.stat().st_size / 1e6:.1f} MB")
        for base in self.pythons:
            self._install(base, str(sdist), self._build_setting())

    def git(self) -> None:
        for base in self.pythons:
            self._install(base, f"git+{ROOT.as_uri()}", self._build_setting())

    def package(self) -> None:
        run("cargo", "package", "--locked", "--allow-dirty", "--package", "interpretthis")

    def dependent(self) -> None:
        crate = self.scratch / "dependent"
        (crate / "src").mkdir(parents=True)
        (crate / "Cargo.toml").write_text(DEPENDENT_MANIFEST.format(root=ROOT), encoding="utf-8")
        (crate / "src/main.rs").write_bytes((ROOT / "examples/embed.rs").read_bytes())
        # The same versions of its dependencies, so that those already built are used.
        (crate / "Cargo.lock").write_bytes((ROOT / "Cargo.lock").read_bytes())
        require(run("cargo", "run", *self.profile, cwd=crate), "the dependent crate printed nothing")

    def doc(self) -> None:
        run("cargo", "doc", "--locked", "--no-deps", "--workspace", "--exclude", "interpretthis-native")

    def _build_setting(self) -> str:
        return f"--config-settings=build-args=--locked {' '.join(self.profile)}"

    def _install(self, base: str, requirement: str, *flags: str) -> Path:
        """Installs into a new environment of the Python `base`, tries the package there, and gives that Python."""
        example = re.search(r"```python\n(.*?)```", (ROOT / "README.md").read_text(encoding="utf-8"), re.DOTALL)
        assert example, "the README has no example"
        home = Path(tempfile.mkdtemp(dir=self.scratch))
        run(base, "-m", "venv", home / "venv")
        programs = home / "venv" / ("Scripts" if os.name == "nt" else "bin")
        python = programs / "python"
        run(python, "-m", "pip", "install", "--no-cache-dir", *flags, requirement, cwd=home)
        run(python, "-c", example[1], cwd=home)
        answer = run(programs / "interpretthis", "run", "-c", "print(6 * x)", "--var", "x=7", cwd=home)
        require(answer == "42\n", f"the command printed {answer!r}")
        (home / "x.txt").write_bytes("item,price\nbolts,3\n".encode("utf-16-le"))
        answer = run(programs / "interpretthis", "run", "-c", "print(len(x))", "--var-file", "x=x.txt", cwd=home)
        require(answer == "19\n", f"with a file in UTF-16, the command printed {answer!r}")
        milliseconds = 1000 * min(float(run(python, "-c", TIME_IMPORT, cwd=home)) for _ in range(20))
        version = re.split(r" [|(]", run(python, "-VV"))[0]
        print(f"  {version}: ran the example; imports in {milliseconds:.1f} ms")
        require(milliseconds < IMPORT_MILLISECONDS, f"the import must take under {IMPORT_MILLISECONDS} ms")
        return python


STEPS = ("wheel", "sdist", "git", "package", "dependent", "doc")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=STEPS, default=STEPS, help="the steps to run (default: all)")
    parser.add_argument("--python", action="append", help="a Python to install into (default: this one); repeatable")
    parser.add_argument("--wheel", type=Path, help="try this wheel in place of building one")
    parser.add_argument("--zig", action="store_true", help="build a manylinux wheel with zig, and audit it")
    parser.add_argument("--tests", choices=("core", "all"), help="also run these Python tests against the wheel")
    parser.add_argument("--quick", action="store_true", help="build without optimisation")
    parser.add_argument("--target-dir", type=Path, default=ROOT / "target/packaging", help="for every build")
    options = parser.parse_args()

    os.environ.pop("PYTHONPATH", None)
    os.environ.update(CARGO_TARGET_DIR=str(options.target_dir.resolve()), RUSTDOCFLAGS="--deny warnings")
    # Unlike a profile in Cargo.toml, these also reach the dependent crate.
    os.environ.update(CARGO_PROFILE_DEV_OPT_LEVEL="0", CARGO_PROFILE_DEV_DEBUG="false", CARGO_INCREMENTAL="0")
    with tempfile.TemporaryDirectory() as scratch:
        checks = Checks(options, Path(scratch))
        for step in options.only:
            print(step, flush=True)
            start = time.monotonic()
            getattr(checks, step)()
            print(f"  ok, in {time.monotonic() - start:.0f} s", flush=True)


if __name__ == "__main__":
    main()
