import pandas as pd

df = pd.DataFrame({"peak": ["Ama", "Baru", "Cho", "Dom", "Eiger"], "elevation (m)": ["6812", "7129", "8188", "4545", "3967"], "prominence": [1041, 979, 2340, 1046, 362]})
print(df.sort_values("elevation (m)", ascending=False).head(3).peak.values)
try:
    df.nlargest(2, "elevation (m)")
except TypeError as e:
    print(e)
df["elevation (m)"] = df["elevation (m)"].astype(int)
top = df.assign(ratio=df["prominence"] / df["elevation (m)"]).sort_values("ratio", ascending=False).reset_index(drop=True)
top.index += 1
print(top)
print(top[["peak", "ratio"]].head(2).values.tolist())
print(list(top.head(2).itertuples()))
print(list(top[["peak", "prominence"]].itertuples(index=False, name=None))[-1])
