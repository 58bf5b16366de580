import numpy as np
import pandas as pd

df = pd.DataFrame({"Country": ["Côte d'Ivoire", "US", "日本"], "GDP": [70.02, 25462.7, 4231.141], "Rank": [3, 1, 2], "Code": ["007", "1e3", "12"], "Growth": [0.067, np.nan, -0.00001]})
print(df.drop(columns="Country").to_markdown())
print(df.head(2).set_index("Country").T.to_markdown())
print(df.head(2).to_markdown(index=False, floatfmt=",.1f", tablefmt="plain"))
print(df.groupby(df.Rank > 1).GDP.describe().to_markdown(floatfmt=".1f"))
print(df.to_csv(sep="\t", index=False, header=["c", "g", "r", "k", "d"], float_format="{:.1e}".format))
print(df.set_index("Country").to_json(orient="index", indent=1))
print(df.Country.to_json(orient="values"), df.agg({"GDP": ["min", "max"]}).to_json(), df.iloc[0].to_json())
print(df.head(0).to_csv(), df.head(0).to_json(), df.head(0).to_markdown(), sep="|")
