import io

import pandas as pd

text = """
| Rank | Nation        | Gold | Silver | Bronze | Total |
|------|---------------|------|--------|--------|-------|
| 1    | Kenya (KEN)   | 7    | 6      | 3      | 16    |
| 2    | Jamaica (JAM) | 7    | 2      | 3      | 12    |
| 3=   | Poland (POL)  | 3    | 1      | 4      | 8     |
"""
df = pd.read_csv(io.StringIO(text), sep="|", skipinitialspace=True).dropna(axis=1, how="all").iloc[1:]
print(df.columns)
df.columns = df.columns.str.strip()
df = df.apply(lambda column: column.str.strip())
print(df)
df[["Gold", "Silver", "Bronze", "Total"]] = df[["Gold", "Silver", "Bronze", "Total"]].astype(int)
df[["Nation", "Code"]] = df["Nation"].str.extract(r"(.*) \((\w+)\)")
print(df.to_markdown(index=False))
again = pd.read_table(io.StringIO(text), sep=r"\s*\|\s*", engine="python", skiprows=[2]).iloc[:, 1:-1]
print(again, again.dtypes, sep="\n")
