import pandas as pd

index = pd.MultiIndex.from_product([[2023, 2024], ["H1", "H2"], ["web", "shop"]], names=["year", "half", "channel"])
s = pd.Series(range(1, 9), index=index, name="sales").sort_index()
print(s.loc[2024, "H1"])
print(s.xs(("H2", "web"), level=["half", "channel"]))
print(s.loc[(2023, "H2"):(2024, "H1")].sum())
print(s.to_frame().query("channel == 'web' and year > 2023"))
print(s.reorder_levels([2, 0, 1]).sort_index(level=0, ascending=False).head(3))
print(s.droplevel("half").index.duplicated().sum(), s.index.levshape)
print(s[s > 6].index.remove_unused_levels().levels[0], s.nlargest(1).index[0])
