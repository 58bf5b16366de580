import pandas as pd

df = pd.DataFrame({"email": ["a@x.org", "bad", None], "age": [34, -2, 130], "zip": ["01234", "9876", "55555"]})

def problems(row):
    found = []
    if not isinstance(row.email, str) or "@" not in row.email:
        found.append("email")
    if not 0 <= row["age"] <= 120:
        found.append("age")
    return found

df["problems"] = df.apply(problems, axis=1)
print(df)
print(df[df.problems.map(bool)].index.tolist(), df.problems.str.join("; ").tolist())
print(df.apply(lambda r: {"age": r.age}, axis=1))
print(df.apply(lambda r: None if r.age < 0 else r.age, axis=1))
print(df.drop(columns="problems").apply(lambda c: c.astype(str).str.len().max()))
