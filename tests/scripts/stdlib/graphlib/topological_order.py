from graphlib import TopologicalSorter


def attempt(action, *args, **kwargs):
    try:
        print(repr(action(*args, **kwargs)))
    except Exception as error:
        print(type(error).__name__, error)


graph = {"d": ["b", "c"], "c": ["a"], "b": ["a"]}
attempt(list, TopologicalSorter(graph).static_order())
sorter = TopologicalSorter(graph)
attempt(sorter.get_ready)
sorter.prepare()
attempt(sorter.done, "d")
while sorter:
    ready = sorter.get_ready()
    print(ready)
    sorter.done(*ready)
attempt(TopologicalSorter({1: [2], 2: [3], 3: [1]}).prepare)
