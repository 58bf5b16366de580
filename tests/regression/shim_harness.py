"""Stand-ins for the modules that CPython's tests import, and the runner of one test. It runs inside the sandbox."""

from shim_support import FILE_HELPERS, THREAD_HELPERS, collect, retries, start_new_thread
from shim_unittest import Block, OutOfScope, SkipTest, TestCase, Warnings, skip, unchanged

FROM_SYS = """
    exc_info exception exit float_info getrecursionlimit intern maxsize maxunicode setrecursionlimit version_info
""".split()


def raise_again(marker, *args, **kwargs):
    error = object.__getattribute__(marker, "error")
    if isinstance(error, OutOfScope):
        OutOfScope.reasons.append(error.args[0])
    raise error


class Unavailable:
    """Takes the place of something that could not be made. Any use of it raises the reason."""

    def __init__(self, error):
        object.__setattr__(self, "error", error)

    __getattr__ = __setattr__ = __call__ = __bool__ = __iter__ = __len__ = __getitem__ = __setitem__ = raise_again
    __mro_entries__ = __instancecheck__ = __subclasscheck__ = __index__ = __str__ = __enter__ = __exit__ = raise_again
    __hash__ = __eq__ = __lt__ = __gt__ = __add__ = __radd__ = __sub__ = __mul__ = __rmul__ = __or__ = __ror__ = (
        raise_again
    )


def left_out(name):
    marker = Unavailable(OutOfScope(f"needs {name}"))
    OutOfScope.reasons.pop()
    return marker


class Module:
    """Has the given members. The others are out of scope."""

    def __init__(self, name, /, **members):
        self.__name__ = name
        for member, value in members.items():
            setattr(self, member, value)

    def __getattr__(self, name):
        return left_out(f"{self.__name__}.{name}")


class Ordered:
    """Equal to itself alone, and either above or below everything else."""

    def __init__(self, is_above):
        self.is_above = is_above

    def __lt__(self, other):
        return not self.is_above and self is not other

    def __gt__(self, other):
        return self.is_above and self is not other

    def __le__(self, other):
        return not self > other

    def __ge__(self, other):
        return not self < other


class AlwaysEqual:
    def __eq__(self, other):
        return True


class NeverEqual:
    def __eq__(self, other):
        return False

    def __hash__(self):
        return 1


class BrokenIter:
    def __init__(self, init_raises=False, next_raises=False, iter_raises=False):
        self.next_raises, self.iter_raises = next_raises, iter_raises
        1 / (not init_raises)

    def __iter__(self):
        1 / (not self.iter_raises)
        return self

    def __next__(self):
        1 / (not self.next_raises)


class Captured(Block):
    def __init__(self, stream):
        self.stream = stream

    def __enter__(self):
        import contextlib
        import io

        self.redirection = getattr(contextlib, f"redirect_{self.stream}")(io.StringIO())
        return self.redirection.__enter__()

    def __exit__(self, *details):
        return self.redirection.__exit__(*details)


class Swapped(Block):
    def __init__(self, owner, name, value):
        self.owner, self.name, self.value = owner, name, value

    def __enter__(self):
        self.old = getattr(self.owner, self.name)
        setattr(self.owner, self.name, self.value)
        return self.old

    def __exit__(self, *details):
        setattr(self.owner, self.name, self.old)


def text_in_memory(mode, encoding=None, newline=None):
    import io

    return io.StringIO(newline=newline)


def complete(result):
    if type(result).__name__ == "coroutine":
        import asyncio

        asyncio.run(result)


def ignore_warnings(*, category):
    def decorate(test):
        def quietly(*args):
            with Warnings(None):
                return test(*args)

        return quietly

    return decorate


def stand_ins(import_module, has_files):
    import sys

    hash_info = Module("sys.hash_info", width=64, modulus=2**61 - 1, inf=314159, nan=0, imag=1000003)
    return [
        Module(
            "sys",
            **{name: getattr(sys, name) for name in FROM_SYS},
            byteorder="little",
            platform="linux",
            float_repr_style="short",
            hash_info=hash_info,
            flags=Module("sys.flags", optimize=0, bytes_warning=0, dev_mode=False),
            get_int_max_str_digits=lambda: 4300,
        ),
        Module("codecs", register=unchanged, unregister=unchanged),
        Module("tempfile", TemporaryFile=text_in_memory),
        Module("_thread", **{"start_new_thread": start_new_thread, "TIMEOUT_MAX": 9223372036.0} if has_files else {}),
        Module("test"),
        Module(
            "unittest",
            TestCase=TestCase,
            IsolatedAsyncioTestCase=TestCase,
            SkipTest=SkipTest,
            skip=skip,
            skipIf=lambda condition, reason: skip() if condition else unchanged,
            skipUnless=lambda condition, reason: unchanged if condition else skip(),
            expectedFailure=skip(),
            addModuleCleanup=Block,
        ),
        Module(
            "test.support",
            ALWAYS_EQ=AlwaysEqual(),
            NEVER_EQ=NeverEqual(),
            LARGEST=Ordered(True),
            SMALLEST=Ordered(False),
            BrokenIter=BrokenIter,
            MAX_Py_ssize_t=sys.maxsize,
            NHASHBITS=64,
            HAVE_DOCSTRINGS=True,
            captured_stdout=lambda: Captured("stdout"),
            captured_stderr=lambda: Captured("stderr"),
            captured_output=Captured,
            swap_attr=Swapped,
            check_impl_detail=lambda **guards: not any(guards.values()),
            cpython_only=skip(),
            requires_IEEE_754=unchanged,
            requires_docstrings=unchanged,
            skip_if_pgo_task=unchanged,
            infinite_recursion=Block,
            skip_on_s390x=unchanged,
            gc_collect=collect if has_files else left_out("test.support.gc_collect"),
            sleeping_retry=retries,
            SHORT_TIMEOUT=4.0,
            LONG_TIMEOUT=4.0,
            **dict.fromkeys("requires_zlib requires_gzip reap_children".split(), Block),
            **dict.fromkeys("requires_bz2 requires_lzma requires_subprocess requires_fork".split(), skip),
            **dict.fromkeys("verbose is_wasi is_emscripten is_android is_apple MISSING_C_DOCSTRINGS".split(), False),
            **dict.fromkeys("Py_DEBUG Py_GIL_DISABLED Py_TRACE_REFS MS_WINDOWS".split(), False),
        ),
        Module("test.support.import_helper", import_module=import_module, import_fresh_module=import_module),
        Module(
            "test.support.warnings_helper",
            check_warnings=lambda *filters, quiet=False: Warnings(filters[0][1] if filters and not quiet else None),
            ignore_warnings=ignore_warnings,
            check_no_resource_warning=Block,
        ),
        Module("test.support.os_helper", **FILE_HELPERS if has_files else {}),
        Module("test.support.threading_helper", **THREAD_HELPERS if has_files else {}),
        Module("test.support.hashlib_helper", requires_hashdigest=Block),
    ]


class Harness:
    """What rewritten tests call. `load` gives a module that the sandbox offers, or None."""

    def __init__(self, load):
        self.Unavailable = Unavailable
        self.modules = {}
        for module in stand_ins(lambda name, *args, **kwargs: load(name) or self.module(name), bool(load("os"))):
            self.add(module)

    def add(self, module):
        self.modules[module.__name__] = module
        parent, _, name = module.__name__.rpartition(".")
        if parent in self.modules:
            setattr(self.modules[parent], name, module)

    def add_helper(self, name, getters):
        members = {}
        for member, get in getters.items():
            try:
                members[member] = get()
            except NameError:
                pass
        self.add(Module(name, **members))

    def module(self, name):
        return self.modules[name] if name in self.modules else left_out(name)

    def member(self, module, name):
        return getattr(self.modules[module], name) if module in self.modules else left_out(module)

    def out_of_scope(self, reason):
        raise OutOfScope(reason)

    def refused(self):
        return left_out("something refused by policy")

    def tests_of(self, case):
        is_case = type(case) is not Unavailable and isinstance(case, type) and issubclass(case, TestCase)
        return [name for name in dir(case) if name.startswith("test")] if is_case else []

    def run(self, get_class, name):
        """Returns why the test is out of scope, or None if it passes. Raises if it fails."""
        OutOfScope.reasons.clear()
        try:
            self.run_test(get_class(), name)
        except BaseException:
            if not OutOfScope.reasons:
                raise
        return OutOfScope.reasons[0] if OutOfScope.reasons else None

    def run_test(self, case, name):
        if case.is_skipped:
            raise SkipTest
        test = case(name)
        case.setUpClass()
        try:
            test.setUp()
            try:
                complete(getattr(test, name)())
            finally:
                test.tearDown()
        finally:
            test.doCleanups()
            case.tearDownClass()
