from functools import lru_cache, wraps

calls = 0


def counted(function):
    @wraps(function)
    def wrapper(*args, **kwargs):
        global calls
        calls += 1
        return function(*args, **kwargs)

    return wrapper


TASKS = [(1 + n * 7 % 23, 1 + n * 13 % 40) for n in range(120)]


@counted
@lru_cache(maxsize=None)
def best(index, budget):
    if index == len(TASKS):
        return 0
    cost, value = TASKS[index]
    skipped = best(index + 1, budget)
    return skipped if cost > budget else max(skipped, value + best(index + 1, budget - cost))


print(best(0, 500), calls)
