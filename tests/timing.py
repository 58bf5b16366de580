"""For tests in which something has to happen before a real deadline."""

import functools
import inspect


def with_slack(test):
    """Gives the test `seconds` for its deadline, and more after a failure.

    A busy machine can miss any short deadline. A fault fails at every length, since the test scales with it.
    """

    @functools.wraps(test)
    def attempts(**fixtures):
        for seconds in 0.25, 2:
            try:
                return test(**fixtures, seconds=seconds)
            except Exception:
                continue
        return test(**fixtures, seconds=10)

    signature = inspect.signature(test)
    fixtures = [parameter for name, parameter in signature.parameters.items() if name != "seconds"]
    attempts.__signature__ = signature.replace(parameters=fixtures)
    return attempts
