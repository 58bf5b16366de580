def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


def group():
    return ExceptionGroup("top", [ValueError(1), TypeError(2), ExceptionGroup("in", [ValueError(3), KeyError(4)])])


def all_handled():
    try:
        raise group()
    except* ValueError as part:
        print(repr(part))
    except* (TypeError, KeyError) as part:
        print(repr(part))
    else:
        print("not reached")
    finally:
        print("finally")
    return part


def escapes(error, action):
    try:
        try:
            raise error
        except* ValueError as part:
            print("handling", repr(part))
            if action == "reraise":
                raise
            if action == "new":
                raise OSError("new")
    except BaseException as left:
        print("left", repr(left), repr(left.__context__))


def catches_a_group_class():
    try:
        raise group()
    except* ExceptionGroup:
        pass


attempt(all_handled)
attempt(catches_a_group_class)
for action in ("nothing", "reraise", "new"):
    escapes(group(), action)
    escapes(ValueError("naked"), action)
    escapes(KeyError("other"), action)
print(group(), group().message, len(group().exceptions))
print(group().split(KeyError), group().subgroup(lambda error: error.args == (2,)), group().subgroup(OSError))
print(type(BaseExceptionGroup("m", [ValueError()])).__name__, type(BaseExceptionGroup("m", [SystemExit()])).__name__)
attempt(lambda: ExceptionGroup("m", []))
attempt(lambda: ExceptionGroup("m", [1]))
attempt(lambda: ExceptionGroup("m", [SystemExit()]))
