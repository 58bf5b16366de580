"""Random programs of file operations."""

import contextlib
import io
from pathlib import Path

START = {"a": "alpha\n", "b/a": "é\r\nbeta", "b/b/c": "", "c/": "", "b/l": Path("b")}

PRELUDE = """
import glob, os, shutil
from pathlib import Path

def attempt(action):
    try:
        print(repr(action()))
    except OSError as error:
        print(type(error).__name__, error.errno)
    except ValueError as error:
        print(type(error).__name__)

def session(path, mode, options, steps):
    with open(path, mode, **options) as file:
        for step in steps:
            attempt(lambda: step(file))
"""


def random_path(draw):
    names = draw.choices(["a", "b", "c", "l"], [4, 5, 4, 1], k=draw.choice([1, 1, 1, 2, 2, 3]))
    return "/".join(names) + draw.choices(["", "/", "/."], [20, 1, 1])[0]


def random_session(draw):
    mode = draw.choice(["r", "w", "a", "x", "r+", "w+", "a+"]) + draw.choice(["", "b"])
    text = "".join(draw.choices("xyé\n\r", k=draw.randrange(8)))
    options = {} if "b" in mode else {"newline": draw.choice([None, "", "\n", "\r\n"]), "encoding": "latin-1"}
    # After a write CPython's position depends on its buffering, until it flushes.
    steps = [
        f"(file.write({text.encode() if 'b' in mode else text!r}), file.flush())",
        "file.read()",
        "file.readline()",
    ]
    steps += [
        f"file.read({draw.randrange(4)})",
        "file.readlines()",
        f"file.seek({draw.randrange(9)})",
        "file.seek(0, 2)",
    ]
    if "b" in mode:
        steps += ["file.tell()", f"file.truncate({draw.randrange(9)})"] * ("a" not in mode)
    chosen = ", ".join(f"lambda file: {step}" for step in draw.choices(steps, k=draw.randrange(1, 6)))
    return f"session({random_path(draw)!r}, {mode!r}, {options}, [{chosen}])"


def random_operation(draw):
    path, other = random_path(draw), random_path(draw)
    plain = path.rstrip("/.")
    return draw.choice(
        [
            *[random_session(draw)] * 4,
            *[f"os.rename({path!r}, {other!r})"] * 4,
            *[f"os.mkdir({path!r})"] * 2,
            f"os.makedirs({path!r}, exist_ok={draw.random() < 0.5})",
            f"os.remove({path!r})",
            f"os.rmdir({path!r})",
            f"os.symlink({draw.choice(['a', 'b', 'b/a', 'l'])!r}, {path!r})",
            f"os.chmod({path!r}, {draw.choice([0o700, 0o755, 0o770])})",
            f"os.readlink({path!r})",
            f"sorted(os.listdir({path!r}))",
            f"oct(os.lstat({path!r}).st_mode)",
            f"[test({path!r}) for test in (os.path.exists, os.path.isdir, os.path.isfile, os.path.islink)]",
            f"os.path.isfile({path!r}) and os.path.getsize({path!r})",
            f"Path({path!r}).write_text({other!r})",
            f"shutil.copy({path!r}, {other.rstrip('/.')!r})",
            f"shutil.rmtree({plain!r})",
            f"shutil.copytree({plain!r}, 'copy{draw.randrange(2)}', symlinks=True)",
            f"sorted(glob.glob({draw.choice(['*', '*/*', 'b/*/', '*/a'])!r}))",
            "sorted((top, sorted(inner), sorted(files)) for top, inner, files in os.walk('.'))",
        ]
    )


def random_lines(draw, count):
    return "".join(f"attempt(lambda: {random_operation(draw)})\n" for _ in range(count))


def printed_by_cpython(code, directory):
    with contextlib.chdir(directory), contextlib.redirect_stdout(io.StringIO()) as output:
        exec(PRELUDE + code, {})
    return output.getvalue()
