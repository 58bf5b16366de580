import pandas as pd

def to_number(x):
    if pd.isnull(x):
        return 0
    x = str(x).strip().replace("$", "").replace(",", "")
    if x.startswith("(") and x.endswith(")"):
        return -float(x[1:-1])
    try:
        return int(x)
    except ValueError:
        try:
            return float(x)
        except ValueError:
            return x

df = pd.DataFrame({"item": ["rent", "fees", "tax"], "q1": ["$1,200", "(35.5)", None], "q2": [1300, "$40", "12"], "q3": ["tbd", 1, 2]})
df.iloc[:, 1:] = df.iloc[:, 1:].astype(object).map(to_number).astype(str)
print(df)
clean = df.map(to_number)
print(clean.dtypes)
print(clean.select_dtypes("number").sum(axis=1))
