"""For tests in which something has to happen before a real deadline."""

import functools
import inspect


class _TooLate(AssertionError):
    pass


def in_time(has_happened):
    """States what had to happen before the deadline for the test to show anything."""
    if not has_happened:
        raise _TooLate("the deadline passed before the test was ready for it")


def with_slack(test):
    """Gives the test `seconds` for its deadline, and more if `in_time` fails. Any other failure is final."""

    @functools.wraps(test)
    def attempts(**fixtures):
        for seconds in 0.25, 2:
            try:
                return test(**fixtures, seconds=seconds)
            except _TooLate:
                continue
        return test(**fixtures, seconds=10)

    signature = inspect.signature(test)
    fixtures = [parameter for name, parameter in signature.parameters.items() if name != "seconds"]
    attempts.__signature__ = signature.replace(parameters=fixtures)
    return attempts
