import io

import pandas as pd

text = '{"data": {"rows": [{"id": "a1", "when": 1704067200000, "geo": [1.5, 2.5], "owner": {"id": 7, "tags": [{"k": "x"}, {"k": "y"}]}}, {"id": "b2", "when": null, "geo": null, "owner": {"id": 8, "tags": []}}]}, "ok": true}'
top = pd.read_json(io.StringIO(text))
print(top.shape, top.index.tolist(), top.dtypes.tolist())
df = pd.json_normalize(top.loc["rows", "data"])
df["when"] = pd.to_datetime(df.when, unit="ms")
print(df)
print(df.geo.dropna().apply(pd.Series).rename(columns={0: "lat", 1: "lon"}).reindex(df.index))
tags = df.explode("owner.tags").reset_index(drop=True)
print(tags[["id"]].join(pd.json_normalize(tags["owner.tags"].dropna())))
print(pd.json_normalize(top.data["rows"], ["owner", "tags"], ["id", ["owner", "id"]], meta_prefix="row."))
print(pd.read_json(io.StringIO(df.to_json(orient="records", date_format="iso")), convert_dates=["when"]).dtypes)
