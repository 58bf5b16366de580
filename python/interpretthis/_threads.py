"""What the engine asks about the thread that it runs on."""

import threading


def is_main_thread() -> bool:
    return threading.current_thread() is threading.main_thread()
