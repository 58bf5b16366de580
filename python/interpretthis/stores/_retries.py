"""Running a script again, when it has had no effect and another process has stored a state first."""

import random

MAX_ATTEMPTS = 30
_MAX_DELAY_SECONDS = 0.25
# Its own, so that a host's seeded `random` is neither disturbed nor the same in every worker.
_random = random.SystemRandom()


def delay_after(attempt: int) -> float:
    return _random.uniform(0, min(0.001 * 2**attempt, _MAX_DELAY_SECONDS))
