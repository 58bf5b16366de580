import io

import pandas as pd

text = """| Player | Caps | Goals |
|---|---|---|
| Kane | 89 | 62 |
| Rooney | 120 | 53 |
| Charlton | 106 | 49 |"""
df = pd.read_csv(io.StringIO(text), sep="|", skipinitialspace=True).dropna(axis=1, how="all").iloc[1:]
df.columns = [c.strip() for c in df.columns]
df = df.apply(lambda s: s.str.strip())
df[["Caps", "Goals"]] = df[["Caps", "Goals"]].apply(pd.to_numeric, errors="coerce")
df.info()
print(df.assign(rate=df.Goals / df.Caps).sort_values("rate").to_markdown(index=False, floatfmt=".2f"))
print(df.loc[1], df.iloc[1].name)
