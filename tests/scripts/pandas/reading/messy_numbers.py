import io

import pandas as pd

raw = '''item,amount,rate,count
a,"1,234.50",5%,1 200
b,(45.00),<0.1%,~30
c,€12,–,"1,5k"
d,,n/a,0
e,1.2M,100 %,12†
'''
df = pd.read_csv(io.StringIO(raw), dtype=str, keep_default_na=False)
print(df.apply(pd.to_numeric, errors="coerce").notna().sum())
amount = df.amount.replace({"M": "e6", r"[€,)]": "", r"\(": "-"}, regex=True)
print(pd.to_numeric(amount))
try:
    df["count"].astype(float)
except ValueError as error:
    print(error)
print(pd.to_numeric(df["count"].str.replace(r"[^\d]", "", regex=True), downcast="integer"))
print(df.rate.str.extract(r"([\d.]+)").astype(float).div(100).describe().T)
print(df.mask(df.isin(["", "–", "n/a"])).isna().mean().round(2).to_dict(), df.map(len).max().tolist())
