"""For packages, and for `doctest`, which prepares a debugger for every example. Nothing can be debugged."""

import _sandbox

__all__ = ["Pdb", "post_mortem", "set_trace"]


def set_trace(*args: object, **kwargs: object) -> None:
    _sandbox.unsupported("frames", "running code cannot be debugged")


post_mortem = set_trace


class Pdb:
    set_trace = run = runcall = interaction = set_trace

    def __init__(self, *args: object, **kwargs: object) -> None:
        """The arguments say how to talk to a user, which never happens."""

    def reset(self) -> None:
        """There is no session to end."""

    set_continue = reset
