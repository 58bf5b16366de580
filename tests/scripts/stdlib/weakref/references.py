import copy, gc, weakref

class Node:
    def __init__(self, name):
        self.name = name
    def __iadd__(self, more):
        self.name += more
        return self
a, b = Node("a"), Node("b")
reference, proxy = weakref.ref(b, lambda _: print("gone")), weakref.proxy(b)
values, keys, members = weakref.WeakValueDictionary(a=a, b=b), weakref.WeakKeyDictionary({a: 1, b: 2}), weakref.WeakSet([a, b])
print(reference().name, proxy.name, weakref.getweakrefcount(b) > 2, len(copy.copy(members)), members == {a, b})
del b
gc.collect()
print(reference(), list(values), list(keys.values()), len(members), list({"c": a} | values))
try:
    proxy.name
except ReferenceError as error:
    print(error)
for value in (1, "a", [], (1,)):
    try:
        weakref.ref(value)
    except TypeError as error:
        print(error)
farewell = weakref.finalize(a, print, "finalized")
print(farewell.alive, farewell(), farewell.alive)
