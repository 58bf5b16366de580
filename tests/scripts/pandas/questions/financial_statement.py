import io

import pandas as pd

raw = '''Item,FY2021,FY2022,FY2023
Revenue,"$ 1,200.5","$ 1,410.0","$ 1,388.2"
  Cost of sales,(700.1),(820.4),(845.0)
Other,—,12,nm
Margin %,41.7%,41.8%,39.1%
'''
df = pd.read_csv(io.StringIO(raw), index_col=0)
df.index = df.index.str.strip()
clean = df.replace(r"[$,%\s)]", "", regex=True).replace(r"\(", "-", regex=True).apply(pd.to_numeric, errors="coerce")
print(clean)
years = clean.T
years.index = years.index.str.extract(r"(\d+)", expand=False).astype(int)
print(years.pct_change().round(3))
print(clean.diff(axis=1).iloc[:, 1:].stack().abs().sort_values().tail(2))
print(years.rename_axis("year").reset_index().melt("year").pivot_table(index="Item", values="value", aggfunc=["min", "max"]))
print(years.rolling(2).mean().loc[2023])
