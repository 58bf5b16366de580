"""Stand-ins for what `test.support` has for files and threads. It runs inside the sandbox."""

from shim_unittest import Block, unchanged


def collect():
    import gc

    gc.collect()


def retries(timeout, err_msg=None, /, *, error=True):
    import time

    for _ in range(int(timeout * 100)):
        yield
        time.sleep(0.01)
    if error:
        raise AssertionError(err_msg or "timeout")


def remove_file(path):
    import os

    if os.path.lexists(path):
        os.unlink(path)


def remove_tree(path):
    import shutil

    shutil.rmtree(path, ignore_errors=True)


def temporary_directory():
    import tempfile

    return tempfile.TemporaryDirectory()


class FakePath:
    def __init__(self, path):
        self.path = path

    def __fspath__(self):
        return self.path


class AwaitedThreads(Block):
    """At its end, waits for the threads that were started in it."""

    def __enter__(self):
        import threading

        self.before = threading.enumerate()

    def __exit__(self, *details):
        import threading

        for thread in threading.enumerate():
            if thread not in self.before:
                join_thread(thread)


class StartedThreads(AwaitedThreads):
    def __init__(self, threads, unlock=None):
        self.threads, self.unlock = list(threads), unlock

    def __enter__(self):
        super().__enter__()
        for thread in self.threads:
            thread.start()

    def __exit__(self, *details):
        if self.unlock:
            self.unlock()
        super().__exit__(*details)


def join_thread(thread, timeout=4):
    thread.join(timeout)
    assert not thread.is_alive(), "the thread has not ended"


def start_new_thread(function, args):
    import threading

    threading.Thread(target=function, args=args).start()


FILE_HELPERS = {
    "TESTFN": "scratch",
    "TESTFN_ASCII": "scratch",
    "FakePath": FakePath,
    "unlink": remove_file,
    "rmtree": remove_tree,
    "temp_dir": temporary_directory,
}
THREAD_HELPERS = {
    "requires_working_threading": Block,
    "reap_threads": unchanged,
    "threading_setup": tuple,
    "threading_cleanup": Block,
    "wait_threads_exit": AwaitedThreads,
    "start_threads": StartedThreads,
    "join_thread": join_thread,
}
