"""Call a flaky service with retries, and report what failed."""
import functools
from collections import Counter
from contextlib import contextmanager, suppress

class ServiceError(Exception):
    def __init__(self, status, message):
        super().__init__(f"{status}: {message}")
        self.status = status

stats = Counter()

def retry(times):
    def decorate(function):
        @functools.wraps(function)
        def wrapper(*args, **kwargs):
            for attempt in range(times):
                try:
                    return function(*args, attempt=attempt, **kwargs)
                except ServiceError as error:
                    stats[error.status] += 1
                    if error.status < 500 or attempt == times - 1:
                        raise
        return wrapper
    return decorate

@contextmanager
def span(name):
    stats["open"] += 1
    try:
        yield name
    finally:
        stats["closed"] += 1

@retry(3)
def fetch(key, *, attempt, verbose=False):
    if key % 11 == 0:
        raise ServiceError(404, "no such key")
    if (key + attempt) % 3 == 0:
        raise ServiceError(503, "try again")
    return {"key": key, "attempt": attempt}

results = []
for key in range(15000):
    with span("fetch"), suppress(ServiceError):
        results.append(fetch(key, verbose=False))
print(len(results), sorted(stats.items(), key=str))
