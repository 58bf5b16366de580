import pandas as pd

import json

df = pd.DataFrame({"dept": ["a", "a", "b"], "name": ["x", "y", "z"], "pay": [1.005, 2e-11, 123456789.123456789], "since": pd.to_datetime(["2020-01-01", "2021-06-15", None]), "band": pd.cut([1, 5, 9], 2)})
print(df.groupby("dept")[["name", "pay"]].apply(lambda g: g.to_dict("records")).to_json())
print(df.drop(columns="band").to_json(orient="records"))
print(json.dumps(df.groupby("dept").size().to_dict()), json.dumps(df.iloc[0].to_dict(), default=str))
print(df.set_index("since").pay.dropna().head(2).to_json(date_format="iso"))
print(df.to_csv(index=False))
print(df.describe().to_csv(float_format="%.3g"))
print(df.to_markdown(index=False, tablefmt="psql"))
print(df.pivot(index="dept", columns="name", values="pay").to_csv(na_rep="-"))
print(df.iloc[:, :3].to_dict("split"))
