import numpy as np
import pandas as pd

df = pd.DataFrame({"name": ["Zoë", "a/b", None], "score": [1 / 3, np.nan, 2e10], "n": [1, 2, 3], "ok": [True, False, True], "day": pd.to_datetime(["2024-01-31", None, "2024-03-01"])}, index=["x", "y", "z"])
for orient in ("records", "columns", "index", "split", "values"):
    print(df.to_json(orient=orient, date_format="iso"))
print(df.to_json(orient="records", lines=True, force_ascii=False, double_precision=3, date_format="iso", date_unit="s"))
print(df.to_csv())
print(df.to_csv(sep="\t", na_rep="NA", float_format="%.2f", index_label="key", columns=["name", "score"]))
print(df.to_csv(quoting=2, index=False, header=False))
print(df.to_dict("records"))
print(df.to_markdown(floatfmt=".2f"))
print(df.head(2).to_html(index=False, na_rep="-", classes="report", border=0))
