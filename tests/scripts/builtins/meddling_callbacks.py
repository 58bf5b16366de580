import heapq
from collections import deque


def show(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as error:
            print(f"{type(error).__name__}: {error}")


class Meddler:
    """Runs `action` whenever it is compared or shown."""

    def __init__(self, action=lambda: None, answer=False):
        self.action, self.answer = action, answer

    def __eq__(self, other):
        self.action()
        return self.answer

    __lt__ = __eq__

    def __hash__(self):
        return 1

    def __repr__(self):
        self.action()
        return "meddler"


class Shrinker:
    def __init__(self, items):
        self.items = items

    def __index__(self):
        self.items.clear()
        return 2


def meddled(container, add, answer=False):
    """Fills a container with items that empty it once they are armed."""
    meddlers = [Meddler() for _ in range(3)]
    for meddler in meddlers:
        add(container, meddler)
    for meddler in meddlers:
        meddler.action, meddler.answer = container.clear, answer
    return container


def a_list(answer=False):
    return meddled([], list.append, answer)


def a_dict(answer=False):
    return meddled({}, lambda table, key: table.setdefault(key, [0]), answer)


def a_set(answer=False):
    return meddled(set(), set.add, answer)


def a_deque():
    return meddled(deque(), deque.append)


def shrunk(action):
    items = [[n] for n in range(5)]
    return action(items, Shrinker(items))


show(
    lambda: 0 in a_list(),
    lambda: a_list().count(0),
    lambda: a_list().index(0),
    lambda: a_list(True).remove(0),
    lambda: a_list() == [0, 0, 0],
    lambda: a_list() < [0, 0, 0],
    lambda: repr(a_list()),
    lambda: type(min(a_list())).__name__,
    lambda: 1 in a_dict(True),
    lambda: a_dict(True).pop(1),
    lambda: a_dict().setdefault(1, "new"),
    lambda: repr(a_dict()),
    lambda: 1 in a_set(True),
    lambda: a_set().add(1),
    lambda: a_set(True).remove(1),
    lambda: a_set() & {1},
    lambda: 0 in a_deque(),
    lambda: a_deque().remove(0),
    lambda: heapq.heapify(a_list()),
    lambda: shrunk(lambda items, index: items[index]),
    lambda: shrunk(lambda items, index: items[index:]),
    lambda: shrunk(lambda items, index: items.pop(index)),
    lambda: shrunk(lambda items, index: items.insert(index, 1) or items),
    lambda: shrunk(lambda items, index: items * index),
    lambda: shrunk(lambda items, index: items.__delitem__(slice(None, None, index)) or items),
)
