class Invalid(ValueError):
    pass


def parse(row):
    try:
        age = int(row["age"])
    except (KeyError, ValueError) as error:
        raise Invalid(f"bad age: {error}") from error
    if not row["email"].count("@"):
        raise Invalid("bad email")
    return {**row, "age": age}


rows = [{"age": "n/a" if n % 5 == 0 else str(n % 90), "email": f"u{n}" + "@x.org" * (n % 7 > 0)} for n in range(40_000)]
good, problems = [], []
for row in rows:
    try:
        good.append(parse(row))
    except Invalid as error:
        problems.append(str(error))
print(len(good), len(problems), problems[0])
