import pandas as pd

df = pd.DataFrame({"name": ["x", "y", "z"], "a": ["1", "2", "3"], "b": ["1.5", "n/a", "2"], "c": ["10%", "20%", "35%"]})
for col in df.columns:
    try:
        df[col] = pd.to_numeric(df[col].astype(str).str.replace("%", ""))
    except (ValueError, TypeError) as e:
        print(f"{col}: {e}")
print(df.dtypes)
print(df.describe(include="all"))
print(df.sum(numeric_only=True))
try:
    print(df.mean())
except TypeError as e:
    print("TypeError", e)
print(df.max())
