import io

import pandas as pd

raw = """Year\tPop.\t±% p.a.
1950\t2 525 149\t—
1960\t3 018 344\t+1.80%
1970\t3 682 488\t+2.01%
1985\t4 852 541\t+1.86%
2000\t6 126 622\t+1.57%
"""
df = pd.read_csv(io.StringIO(raw), sep="\t", thousands=" ", index_col="Year")
print(df, df.dtypes, df.index, sep="\n")
yearly = df["Pop."].reindex(range(1950, 2001, 5)).interpolate()
print(yearly.astype(int))
print(yearly.pct_change().mul(100).round(2).dropna().describe())
print(yearly.rolling(3).mean().iloc[-1], yearly.diff().ewm(span=3).mean().iloc[-1])
print(yearly.groupby(yearly.index // 20 * 20).agg(["first", "last"]))
print(df["±% p.a."].str.extract(r"([+-]?\d+\.\d+)%")[0].astype(float).idxmax())
