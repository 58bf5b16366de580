import difflib


def attempt(action, *args, **kwargs):
    try:
        print(repr(action(*args, **kwargs)))
    except Exception as error:
        print(type(error).__name__, error)


matcher = difflib.SequenceMatcher(None, "qabxcd", "abycdf")
print(matcher.get_matching_blocks(), matcher.get_opcodes(), matcher.ratio(), matcher.quick_ratio())
attempt(difflib.get_close_matches, "appel", ["ape", "apple", "peach"])
attempt(difflib.get_close_matches, "a", [], cutoff=2)
old, new = ["one\n", "two\n", "three\n", "end\n"], ["ore\n", "tree\n", "emu\n", "end\n"]
delta = list(difflib.ndiff(old, new))
print("".join(delta), list(difflib.restore(delta, 2)) == new)
print("".join(difflib.unified_diff(old, new, "a", "b")))
print("".join(difflib.context_diff(old, new, "a", "b", n=0)))
attempt(list, difflib.diff_bytes(difflib.unified_diff, [b"\xff\n"], [b"a\n"]))
attempt(list, difflib.unified_diff("a", "b"))
