import pandas as pd

data = {
    "columns": ["Rank", "Title", "Worldwide gross", "Budget (est.)"],
    "data": [[1, "Titanic", "$2,201,647,264", "$200 million"], [2, "The Lost World", "$618,638,999", "$73 million"],
             [3, "Men in Black", "$589,390,539", "$90 million"], [4, "The Full Monty", "$257,850,122", "$3.5 million"]],
}
df = pd.DataFrame(data["data"], columns=data["columns"])
df["gross"] = df["Worldwide gross"].replace(r"[\$,]", "", regex=True).astype("int64")
df["budget"] = df["Budget (est.)"].str.extract(r"([\d.]+)").astype(float) * 1e6
df["ratio"] = (df.gross / df.budget).round(2)
print(df)
print(df[["gross", "budget", "ratio"]].describe())
print("Final Answer:", df.sort_values("ratio", ascending=False).iloc[0]["Title"])
