import pandas as pd

df = pd.DataFrame({" Name ": [" Ann ", "BOB", "  cy"], "City\t": ["new york ", None, "N/A"], " n": [1, 2, 3]})
df = df.rename(columns=str.strip)
text = df.select_dtypes(include=["object", "string"]).columns
df[text] = df[text].apply(lambda c: c.str.strip().str.title())
df = df.mask(df.isin(["N/A", ""]))
print(df)
print({c: df[c].dropna().unique().tolist() for c in df.columns})
print([c for c in df if df[c].dtype == "object"], [c for c in df if df[c].dtype.kind in "biufc"])
print(df.map(lambda v: isinstance(v, str)).sum())
print(df.astype(str).apply(lambda c: c.str.contains("n", na=False)).any(axis=1).tolist())
