"""Builds the package in each way that users do, and tries it in clean environments outside the checkout.

The wheel, the sdist and the git URL each go into every Python given. The git URL installs HEAD, without uncommitted
changes. Every build shares one target directory.
"""

import argparse
import email
import os
import re
import subprocess
import sys
import tarfile
import tempfile
import time
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
OTHER_TERMS = ("GPL-3.0", "LGPL-3.0", "Snowball-BSD-3-Clause", "WHATWG-BSD-3-Clause", "Zlib")
LICENCES = ("LICENSE-APACHE", "LICENSE-MIT", "NOTICE", *(f"licenses/{name}.txt" for name in OTHER_TERMS))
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

    def wheel(self) -> None:
        wheel = self.options.wheel
        if wheel is None:
            run(sys.executable, "-m", "maturin", "build", "--locked", *self.profile, "--out", self.scratch)
            (wheel,) = self.scratch.glob("*.whl")
        with zipfile.ZipFile(wheel) as archive:
            names = archive.namelist()
            (metadata,) = (name for name in names if name.endswith(".dist-info/METADATA"))
            requirements = email.message_from_bytes(archive.read(metadata)).get_all("Requires-Dist", [])
        sources = (path for path in (ROOT / "python/interpretthis").rglob("*") if path.suffix in (".py", ".pyi"))
        expected = {path.relative_to(ROOT / "python").as_posix() for path in sources} | {"interpretthis/py.typed"}
        expected |= {metadata.replace("METADATA", f"licenses/{name}") for name in LICENCES}
        require(expected <= set(names), f"the wheel lacks {sorted(expected - set(names))}")
        require(not any(name.endswith(".pyc") for name in names), "the wheel holds bytecode")
        needed = [re.split(r"[^\w-]", each)[0] for each in requirements if "extra ==" not in each]
        require(needed == ["chardet"], f"the wheel must need chardet alone, and it needs {needed}")
        print(f"  {wheel.name}: {wheel.stat().st_size / 1e6:.1f} MB")
        self._install(str(wheel.resolve()))

    def sdist(self) -> None:
        run(sys.executable, "-m", "maturin", "sdist", "--out", self.scratch)
        (sdist,) = self.scratch.glob("*.tar.gz")
        with tarfile.open(sdist) as archive:
            names = {name.partition("/")[2] for name in archive.getnames()}
        expected = {*LICENCES, "Cargo.lock", "README.md", "CONFORMANCE.md", "THREAT_MODEL.md"}
        require(expected <= names, f"the sdist lacks {sorted(expected - names)}")
        require(not any(name.endswith((".so", ".pyd", ".pyc")) for name in names), "the sdist holds built files")
        print(f"  {sdist.name}: {sdist.stat().st_size / 1e6:.1f} MB")
        self._install(str(sdist), self._build_setting())

    def git(self) -> None:
        self._install(f"git+{ROOT.as_uri()}", self._build_setting())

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

    def _install(self, requirement: str, *flags: str) -> None:
        example = re.search(r"```python\n(.*?)```", (ROOT / "README.md").read_text(encoding="utf-8"), re.DOTALL)
        assert example, "the README has no example"
        for base in self.options.python or [sys.executable]:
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
            print(f"  {run(python, '--version').strip()}: ran the example; imports in {milliseconds:.1f} ms")
            require(milliseconds < IMPORT_MILLISECONDS, f"the import must take under {IMPORT_MILLISECONDS} ms")


STEPS = ("wheel", "sdist", "git", "package", "dependent", "doc")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=STEPS, default=STEPS, help="the steps to run (default: all)")
    parser.add_argument("--python", action="append", help="a Python to install into (default: this one); repeatable")
    parser.add_argument("--wheel", type=Path, help="try this wheel in place of building one")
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
