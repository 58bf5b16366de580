import copy


def show(*cases):
    for case in cases:
        try:
            print(repr(case()))
        except Exception as error:
            print(f"{type(error).__name__}: {error}")


array = bytearray(b"abcdef")
array.append(103)
array.extend(range(104, 107))
array += array[:]
array.insert(-1, 33)
print(array, array.pop(), array.pop(0))
array[1:4] = b"-"
array[0] = 66
array[:2] = [1, 2, 3]
array[::-4] = bytes(len(array[::-4]))
print(array)
del array[1::3], array[:2], array[-1]
array.remove(0)
array.reverse()
array *= 2
print(array, array.copy() is array)
array.resize(20)
print(array)
array.clear()
show(
    lambda: array.pop(),
    lambda: array.remove(1),
    lambda: array.append(256),
    lambda: array.extend("a"),
    lambda: array.extend(1),
    lambda: array.resize(-1),
    lambda: array.__setitem__(0, 1),
    lambda: array.__setitem__(slice(None), 1),
    lambda: bytearray(3).__setitem__(slice(None, None, 2), b"a"),
)

queue = bytearray()
for n in range(300):
    queue += bytes([n % 256] * 3)
    del queue[:2]
print(len(queue), queue[0], queue[-1], sum(queue))

array = bytearray(b"abcdef")
with memoryview(array) as view:
    view[0] = 65
    view[1:3] = view[4:]
    view[::-1][::3] = b"12"
    print(
        array,
        view[1:4].tobytes(),
        view[::-2].tolist(),
        bytes(view[::2]),
        view.hex(),
        view[-1],
        len(view),
        view == array,
    )
    print(
        view.readonly,
        view.toreadonly().readonly,
        view.shape,
        view[::2].strides,
        view[::2].contiguous,
        view.obj is array,
    )
show(
    lambda: len(view),
    lambda: memoryview(1),
    lambda: memoryview(b"a")[1],
    lambda: memoryview(b"a")["a"],
    lambda: memoryview(b"a").__setitem__(0, 1),
    lambda: memoryview(array).__setitem__(0, 256),
    lambda: memoryview(array).__setitem__(slice(1), b"ab"),
    lambda: hash(memoryview(array)),
    lambda: hash(memoryview(b"ab")) == hash(b"ab"),
    lambda: b"a".find(memoryview(b"abc")[::2]),
    lambda: memoryview(b"aba").count(97),
    lambda: memoryview(b"aba").index(97, 1),
    lambda: str(memoryview(b"abc")[1:], "ascii"),
)

data = iter(bytearray(b"abc"))
print(next(data), list(copy.copy(data)), list(data), list(copy.copy(data)))
