import numpy as np
import pandas as pd

df = pd.DataFrame({"region": ["N", "N", "S"], "item": ["tea", "jam & co", "tea"], "rev": [1234567.891, 0.5, np.nan], "n": [1000, 20, 3]})
summary = df.groupby(["region", "item"]).agg({"rev": ["sum", "mean"], "n": "max"})
print(summary.to_csv())
print(summary.to_markdown())
print(summary.to_json())
print(summary.to_html(float_format="{:,.1f}".format))
print(df.to_markdown(index=False, tablefmt="grid"))
print(df.n.to_markdown(tablefmt="github"))
print(df.to_string(formatters={"n": "{:,}".format}, na_rep="", justify="left"))
print(df.set_index("item").n.tail(2).to_json(), df.rev.to_csv(header=False))
print(summary.to_dict("index"))
