import io

import numpy as np
import pandas as pd

raw = """rank,nation,gold,silver,bronze,total
1,soviet union,50,27,22,99
2,united states,33,31,30,94
3,east germany (gdr),20,23,23,66
4,west germany (frg),13,11,16,40
5,japan,13,8,8,29
total,total,129,100,99,328
"""
df = pd.read_csv(io.StringIO(raw))
df = df[pd.to_numeric(df["rank"], errors="coerce").notna()]
medals = df.set_index("nation")[["gold", "silver", "bronze"]]
print(medals.div(medals.sum(axis=1), axis=0).round(3))
print(medals.stack().idxmax(), medals.std(axis=1).idxmin())
print(df.groupby(df.nation.str.contains("germany").map({True: "germany", False: "rest"})).total.agg(["sum", "mean"]))
print(df.groupby("gold").nation.apply(list).loc[lambda s: s.str.len() > 1].to_dict())
print(f"Final Answer: {np.polyfit(df.gold, df.total, 1).round(2)}, {df.gold.corr(df.total):.2f}")
