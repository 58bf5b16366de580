"""Builds the engine for other platforms, and tests it on x86-64 Linux: ARM64 under qemu, musl, and Windows under wine.

It uses a directory that emulators.sh has filled, and keeps its builds there. This machine's own platform, `host`, takes
part in the exchange of checkpoints with the package that this Python has installed.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from check import CORE_TESTS, ROOT

STEPS = ("build", "rust", "python", "write", "read")


@dataclass(frozen=True)
class Target:
    triple: str
    # Without one, zig compiles and links. It brings the unwinder, which Debian lacks for musl.
    compiler: str | None
    emulator: str = ""
    flags: str = ""
    library: str = "lib_native.so"
    module: str = "_native.abi3.so"


TARGETS = {
    "arm64": Target("aarch64-unknown-linux-gnu", "aarch64-linux-gnu-gcc", "qemu-aarch64 -cpu neoverse-n1"),
    "musl": Target("x86_64-unknown-linux-musl", None, flags="-Ctarget-feature=-crt-static"),
    "windows": Target("x86_64-pc-windows-gnu", "x86_64-w64-mingw32-gcc", "wine", "", "_native.dll", "_native.pyd"),
}


class Platform:
    """Each step says whether it went well."""

    def __init__(self, name: str, options: argparse.Namespace) -> None:
        self.name, self.options = name, options
        self.tools: Path = options.directory.resolve()
        self.home = self.tools / name

    def build(self) -> bool:
        """The module and the Rust tests together, since cargo would build all their dependencies twice otherwise."""
        target, package = TARGETS[self.name], self.home / "site/interpretthis"
        program = "cargo" if target.compiler else "cargo-zigbuild"
        packages = ["--workspace", "--exclude", "whatwg-decodings", "--lib", "--test", "*"]
        options = ["--locked", "--target", target.triple, "--message-format", "json-render-diagnostics"]
        with (self.home / "built.json").open("wb") as built:
            command, environment = [program, "build", *packages, *options], os.environ | self._variables()
            if subprocess.run(command, cwd=ROOT, env=environment, stdout=built).returncode != 0:
                return False
        shutil.rmtree(package, ignore_errors=True)
        shutil.copytree(ROOT / "python/interpretthis", package, ignore=shutil.ignore_patterns("*.so", "__pycache__"))
        shutil.copy(self.tools / "target" / target.triple / "debug" / target.library, package / target.module)
        return True

    def rust(self) -> bool:
        built = map(json.loads, (self.home / "built.json").read_text(encoding="utf-8").splitlines())
        tests = [each["executable"] for each in built if each.get("executable")]
        outcomes = [_run([*TARGETS[self.name].emulator.split(), test, "--quiet"], self._variables()) for test in tests]
        return bool(outcomes) and all(outcomes)

    def python(self) -> bool:
        return self._python("-m", "pytest", "--quiet", "-p", "no:cacheprovider", *(self.options.pytest or CORE_TESTS))

    def write(self) -> bool:
        return self._python("tests/packaging/exchange.py", "write", self.tools / "checkpoints" / self.name)

    def read(self) -> bool:
        others = sorted(folder for folder in self.tools.glob("checkpoints/*") if folder.name != self.name)
        return self._python("tests/packaging/exchange.py", "read", *others)

    def _variables(self) -> dict[str, str]:
        target = TARGETS[self.name]
        setting = f"CARGO_TARGET_{target.triple.upper().replace('-', '_')}"
        variables = {
            "PATH": f"{self.home}/bin:{self.tools}/rust/bin:{self.tools}/venv/bin:{os.environ['PATH']}",
            # Only the source of the standard library is there, and building it is an unstable feature of cargo.
            "RUSTC_BOOTSTRAP": "1",
            "CARGO_UNSTABLE_BUILD_STD": "std,panic_unwind,test",
            "CARGO_TARGET_DIR": f"{self.tools}/target",
            "CARGO_PROFILE_DEV_OPT_LEVEL": self.options.opt_level,
            "PYO3_NO_PYTHON": "1",
            "QEMU_LD_PREFIX": f"{self.home}/root",
            "WINEPREFIX": f"{self.home}/wine",
            "WINEDEBUG": "-all",
            f"{setting}_RUSTFLAGS": target.flags,
        }
        if target.emulator.startswith("qemu"):
            variables["INTERPRETTHIS_TEST_EMULATOR"] = target.emulator
        if target.compiler:
            variables |= {f"{setting}_LINKER": target.compiler, f"CC_{target.triple}": target.compiler}
        return variables

    def _python(self, *arguments: str | Path) -> bool:
        if self.name == "host":
            return _run([sys.executable, *arguments], {"PYTHONPATH": "tests/support"})
        separator = ";" if self.name == "windows" else ":"
        path = separator.join([f"{self.home}/site", "tests/support"])
        return _run([self.home / "python", *arguments], {"PYTHONPATH": path, "PYTHONIOENCODING": "utf-8"})


def _run(command: list[str | Path], variables: dict[str, str]) -> bool:
    """The output goes through a pipe, since Python cannot start under wine if it goes to a file."""
    environment, pipe = os.environ | variables, subprocess.PIPE
    with subprocess.Popen(
        command, cwd=ROOT, env=environment, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT
    ) as child:
        assert child.stdin and child.stdout
        child.stdin.close()
        while piece := os.read(child.stdout.fileno(), 4096):
            os.write(sys.stdout.fileno(), piece)
    return child.returncode == 0


def main() -> None:
    names = ("host", *TARGETS)
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("directory", type=Path, help="the one that emulators.sh has filled")
    parser.add_argument("--on", nargs="+", choices=names, default=names, help="the platforms (default: all)")
    parser.add_argument("--only", nargs="+", choices=STEPS, default=STEPS, help="the steps to run (default: all)")
    parser.add_argument("--opt-level", default="1", help="0 builds sooner, and runs several times slower")
    parser.add_argument("--pytest", nargs=argparse.REMAINDER, help="the rest is for pytest (default: the core tests)")
    options = parser.parse_args()

    failures = []
    for step in options.only:
        for name in options.on:
            if name == "host" and step not in ("write", "read"):
                continue
            print(f"== {step} on {name}", flush=True)
            if not getattr(Platform(name, options), step)():
                failures.append(f"{step} on {name}")
    sys.exit(f"failed: {', '.join(failures)}" if failures else 0)


if __name__ == "__main__":
    main()
