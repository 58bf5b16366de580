from array import array


def attempt(function):
    try:
        print(function())
    except (AttributeError, TypeError, ValueError) as error:
        print(type(error).__name__, error)


def change_type():
    odd.typecode = "i"


nan = float("nan")
odd = array("d", [1, nan])
print(nan in odd, odd.count(nan), odd == odd, odd != odd, odd <= odd, odd >= odd, odd < array("d", [2]))
print(array("d", [1]) < odd, array("d", [1, 2]) == array("i", [1, 2]), array("f", [1, 2]) > array("f", [1]))
attempt(lambda: odd.index(nan))
attempt(lambda: odd.remove(nan))
attempt(change_type)
attempt(lambda: odd["a":])

numbers = array("i", [1])
numbers.extend(each + 1 for each in numbers if each < 4)
attempt(lambda: numbers.extend([5, "x"]))
attempt(lambda: numbers.fromlist([6, "x"]))
print(numbers)
numbers[::2] = array("i")
print(numbers)
