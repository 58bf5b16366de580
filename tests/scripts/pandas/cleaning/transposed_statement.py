import pandas as pd

df = pd.DataFrame({"Unnamed: 0": ["net sales", "gross margin", "staff"], "2012": ["$156,508", "43.9 %", 72800], "2011": ["$108,249", "40.5 %", 60400], "2010": ["$65,225", "39.4 %", 46600]})
t = df.set_index("Unnamed: 0").T
print(t)
t = t.apply(lambda col: col.astype(str).str.replace(r"[^0-9.]", "", regex=True)).astype(float)
t.index = t.index.astype(int)
t = t.sort_index().rename_axis(index="year", columns=None)
print(t.pct_change().mul(100).round(1))
print(t.loc[2012] - t.loc[2010])
print((t.iloc[-1] / t.iloc[0]) ** (1 / (len(t) - 1)) - 1)
print(t.index)
