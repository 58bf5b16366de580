import pandas as pd

df = pd.DataFrame({"Country Name": ["Chad", "Peru", "Laos"], "Code": ["TCD", "PER", "LAO"], "2019": ["11.3", "228.3", ".."], "2020": ["10.7", "201.9", "19.0"], "2021": [11.8, 223.7, 18.8]})
long = df.melt(id_vars=["Country Name", "Code"], var_name="Year", value_name="GDP")
print(long.dtypes)
long = long.assign(Year=long.Year.astype(int), GDP=pd.to_numeric(long.GDP, errors="coerce")).sort_values(["Code", "Year"])
long["growth"] = long.groupby("Code")["GDP"].pct_change() * 100
print(long)
back = long.pivot(index="Year", columns="Code", values="GDP")
print(back)
print(back.rename_axis(None, axis=1).reset_index())
print(back.stack().idxmax(), back.unstack().nsmallest(2), sep="\n")
print(pd.wide_to_long(df.rename(columns=lambda c: f"gdp{c}" if c.isdigit() else c), "gdp", i="Code", j="year").head(4))
