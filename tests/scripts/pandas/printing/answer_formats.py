import pandas as pd

df = pd.DataFrame({"team": ["Reds", "Blues", "Greens"], "pct": [0.6180339, 0.5, 1 / 3], "fans": [1500000, 82000, 950]})
print("Final Answer: " + ", ".join(f"{t} ({p:.1%})" for t, p in zip(df.team, df.pct)))
print(df.pct.round(2).astype(str).tolist(), str(df.fans.mean()), round(df.fans.mean()), round(df.pct.sum(), 2))
print(df.nlargest(2, "fans")[["team", "fans"]].to_numpy().tolist())
print(df.fans.apply(lambda n: f"{n / 1e6:.1f}M" if n >= 1e6 else f"{n:,}").to_list())
print(df.set_index("team").pct.mul(100).round(1).astype(str).add("%").to_json())
print(tuple(df.iloc[0]), set(df.fans > 1000), df.fans.to_numpy() / 1000)
print(df.head(0).to_string(), df.team.to_string(index=False).split())
