"""Apply rules that are written as data."""
import operator

OPERATORS = {"<": operator.lt, ">": operator.gt, "==": operator.eq, "in": lambda a, b: a in b}

def holds(rule, row):
    match rule:
        case {"all": [*rules]}:
            return all(holds(each, row) for each in rules)
        case {"any": [*rules]}:
            return any(holds(each, row) for each in rules)
        case {"not": inner}:
            return not holds(inner, row)
        case [str(path), str(name), value]:
            found = row
            try:
                for key in path.split("."):
                    found = found[key]
            except KeyError:
                return False
            return OPERATORS[name](found, value)
    raise ValueError(rule)

RULE = {"all": [["user.age", ">", 17], {"any": [["user.plan", "in", ("pro", "team")], ["total", ">", 500]]}, {"not": ["flags.fraud", "==", True]}]}
rows = [{"user": {"age": n % 70, "plan": ("free", "pro", "team")[n % 3]}, "total": n % 900, **({"flags": {"fraud": True}} if n % 9 == 0 else {})} for n in range(7000)]
print(sum(holds(RULE, row) for row in rows))
