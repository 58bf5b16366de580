def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


def leave(how):
    for turn in range(2):
        try:
            try:
                if how == "break":
                    break
                if how == "continue":
                    continue
                if how == "return":
                    return "returned"
                if how == "bare":
                    return
                if how == "raise":
                    raise KeyError(turn)
            finally:
                print("inner", turn)
        except KeyError:
            print("caught")
            raise
        else:
            print("else")
        finally:
            print("outer", turn)
        print("after")
    else:
        print("exhausted")
    return "end"


for how in ("break", "continue", "return", "bare", "raise", "fall"):
    attempt(lambda: leave(how))


def overridden():
    try:
        return 1
    finally:
        return 2


def swallowed():
    for _ in range(2):
        try:
            raise ValueError
        finally:
            continue
    while True:
        try:
            return "dropped"
        finally:
            break
    raise


def return_within_finally_is_cancelled():
    try:
        return "first"
    finally:
        for _ in range(1):
            try:
                return "second"
            finally:
                break


def else_is_not_protected():
    try:
        pass
    except ValueError:
        return "wrong"
    else:
        raise ValueError("from else")


def break_in_else_leaves_outer_loop():
    for outer in range(3):
        while False:
            pass
        else:
            break
    return outer


for case in (overridden, swallowed, return_within_finally_is_cancelled, else_is_not_protected):
    attempt(case)
attempt(break_in_else_leaves_outer_loop)
for _ in range(1):
    try:
        raise KeyError
    except KeyError as error:
        break
attempt(lambda: error)
