import io

import pandas as pd

import json

table = {"columns": ["season", "wins", "avg", "2019"], "data": [["2005 - 06", "12", 45.5, None], ["2006 - 07", "9", 38, 4], ["2007 - 08", "14", None, 7]]}
df = pd.read_json(io.StringIO(json.dumps(table)), orient="split")
print(df, df.dtypes, sep="\n")
plain = pd.DataFrame(table["data"], columns=table["columns"])
print(plain.dtypes, plain["wins"].sum(), plain["wins"].max())
print(pd.read_json(io.StringIO('{"a": {"x": 1, "y": 2}, "b": {"x": 3.5}}'), orient="index"))
print(pd.read_json(io.StringIO('{"10": 1.0, "20": 2.0}'), typ="series"))
print(pd.read_json(io.StringIO('[{"date": "2024-01-02", "created_at": 1700000000, "n": "1"}]')).iloc[0])
print(json.loads(df.to_json(orient="table"))["schema"]["fields"])
print(json.dumps(df.where(df.notna(), None).to_dict("records")))
