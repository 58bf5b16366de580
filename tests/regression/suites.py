"""Which of CPython's regression tests are run, and where they are found."""

import os
import shutil
import subprocess
from pathlib import Path

LANGUAGE = """
    asyncgen augassign baseexception binop bool builtin bytes call class compare complex contains coroutines decorators
    descr dict dictcomps dictviews enumerate except_star exception_group exception_hierarchy exception_variations
    exceptions float format fstring funcattrs generators genericalias genericclass grammar hash index int int_literal
    isinstance iter iterlen keywordonlyarg list long named_expressions patma positional_only_arg pow print property
    raise range richcmp scope set slice sort str string_literals subclassinit super tuple type_aliases
    type_annotations type_params typechecks unary unpack with yield_from
""".split()

LIBRARY = """
    abc abstract_numbers base64 binascii bisect calendar cmath collections contextlib contextlib_async copy csv
    dataclasses datetime decimal defaultdict deque difflib enum fnmatch fractions functools graphlib hashlib heapq hmac
    html htmlparser ipaddress itertools json keyword math memoryio numeric_tower operator ordered_dict pathlib pprint
    random re statistics string strptime struct textwrap time tomllib types typing ucn unicodedata urlparse userdict
    userlist userstring uuid
""".split()

# These are given files in memory.
FORMATS = """
    array ast codecencodings codecs concurrent_futures copyreg gzip queue shlex threading threading_local tokenize
    unparse weakref weakset xml_etree zipfile zlib
""".split()

GROUPS = {
    "Language and built-in types": LANGUAGE,
    "Library modules": LIBRARY,
    "Archives, XML, syntax trees, codecs and threads": FORMATS,
}

# The modules that the sandbox means to offer. A test that needs another is out of scope; one that needs one of these
# and does not find it fails.
OFFERED = """
    __future__ abc asyncio base64 binascii bisect calendar cmath collections collections.abc contextlib copy csv
    dataclasses datetime decimal difflib enum fnmatch fractions functools graphlib hashlib heapq hmac html html.entities
    html.parser io ipaddress itertools json keyword logging math numbers operator pathlib pprint random re statistics
    string struct textwrap time tomllib traceback types typing unicodedata urllib urllib.parse uuid warnings zoneinfo
""".split()
# The suites in FORMATS are offered these too.
OFFERED_WITH_FORMATS = """
    array ast codecs concurrent concurrent.futures copyreg errno gzip os os.path queue shlex shutil stat tempfile
    threading token tokenize weakref xml xml.etree xml.etree.ElementTree zipfile zlib
""".split()

# The suites that are not the one file test_NAME.py.
FILES = {
    "ast": "test_ast/test_ast.py",
    "codecencodings": "test_codecencodings_[cjkt][npwr].py",
    "concurrent_futures": "test_concurrent_futures/test_[afitw]*.py",
    "dataclasses": "test_dataclasses/__init__.py",
    "datetime": "datetimetester.py",
    "json": "test_json/test_*.py",
    "pathlib": "test_pathlib/test_pathlib.py",
    "tomllib": "test_tomllib/test_*.py",
    "zipfile": "test_zipfile/**/test_[cp][oa]*.py",
}

# Of these files only the classes that match are run. The others test the file system, or C accelerators.
CLASSES = {"test_pathlib.py": "Pure", "test_speedups.py": "no class"}


def offered_to(suite):
    return OFFERED + OFFERED_WITH_FORMATS if suite in FORMATS else OFFERED


def files_of(suite, root):
    return sorted(root.glob(FILES.get(suite, f"test_{suite}.py")))


def find_test_package():
    """The `test` package that CPYTHON_TESTS names, else that of the newest CPython that has the whole of it."""
    if "CPYTHON_TESTS" in os.environ:
        return Path(os.environ["CPYTHON_TESTS"])
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
    for version in ("3.14", "3.13", "3.12"):
        candidates = sorted(pyenv.glob(f"versions/{version}*/lib/python{version}/test"), reverse=True)
        if python := shutil.which(f"python{version}"):
            ask = [python, "-c", "import sysconfig; print(sysconfig.get_path('stdlib'))"]
            candidates.append(Path(subprocess.run(ask, capture_output=True, text=True).stdout.strip()) / "test")
        for candidate in candidates:
            if (candidate / "test_grammar.py").exists():
                return candidate
    raise SystemExit("No CPython with its `test` package was found: set CPYTHON_TESTS to that directory.")
