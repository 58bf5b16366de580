import io

import pandas as pd

import ast
import json

raw = '''id,meta,tags,big
1,"{""os"": ""ios"", ""v"": 17, ""geo"": {""lat"": 1.5}}","['a', 'b']",9007199254740993
2,"{""os"": ""web""}",[],18446744073709551615
3,{},['b'],1
'''
df = pd.read_csv(io.StringIO(raw), converters={"tags": ast.literal_eval})
print(df.dtypes, df.big.tolist())
meta = pd.json_normalize(df.meta.apply(json.loads))
print(pd.concat([df[["id"]], meta], axis=1))
print(pd.DataFrame(df.tags.tolist(), index=df.id).add_prefix("tag"))
print(df[df.tags.str.len() > 0].tags.str[-1].tolist(), df.tags.sum())
print(df.explode("tags", ignore_index=True).groupby("tags").id.agg(tuple))
print(pd.json_normalize({"a": {"b": {"c": 1}}, "d": [1, 2]}, max_level=1))
print(df[["id", "tags"]].to_json(orient="records"))
