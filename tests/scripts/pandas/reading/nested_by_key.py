import pandas as pd

stats = {"2023": {"north": {"sales": 10, "staff": [1, 2]}, "south": {"sales": 7}}, "2024": {"north": {"sales": 12, "returns": {"n": 1}}}}
print(pd.json_normalize(stats).T)
df = pd.concat({year: pd.DataFrame.from_dict(areas, orient="index") for year, areas in stats.items()}, names=["year", "area"])
print(df)
print(df.sales.unstack(0).assign(change=lambda d: d["2024"] - d["2023"]))
flat = pd.json_normalize(stats, sep="/").iloc[0]
flat.index = flat.index.str.split("/", n=2, expand=True)
print(flat.unstack())
print(pd.DataFrame(stats).stack().dropna().apply(pd.Series).sales.swaplevel().sort_index())
print(df.reset_index().to_json(orient="records"))
