import tomllib


def attempt(action, *args, **kwargs):
    try:
        print(repr(action(*args, **kwargs)))
    except Exception as error:
        print(type(error).__name__, error)


document = r"""
title = "caf\u00e9" # comment
numbers = [0x1f, 1_000, 6e-1, -inf,
  true]
[owner]
born.at = 1979-05-27T07:32:00.5-08:00
place = {path = 'C:\x', day = 2020-01-02}
[[item]]
text = '''
two
lines'''
[[item]]
"""
attempt(tomllib.loads, document)
attempt(tomllib.loads, "a = 1.10", parse_float=str)
for text in ["a = 1\na = 2\n", "[a]\n[a]", "a = [1 2]", 'a = "x', "a = {}\na.b = 1", "a = 2021-02-30", "a"]:
    attempt(tomllib.loads, text)
