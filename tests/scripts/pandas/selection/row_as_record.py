import pandas as pd

df = pd.DataFrame({"id": [7, 8], "name": ["Ann", "Bob"], "size": [1.5, 2.5], "count": [3, 4]})
row = df[df["id"] == 8].iloc[0]
print(row.name, row["name"], row.size, row["size"], row.get("age", "?"), "id" in row)
print(row[["id", "count"]].sum(), row.drop("name").astype(float).max())
print(row.index[row.map(lambda v: isinstance(v, str))].tolist())
print(row.to_frame().T.dtypes.unique())
for record in df.itertuples(name="Row"):
    print(record._asdict())
print(df.set_index("id").T.to_dict("list"))
