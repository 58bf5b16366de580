import pandas as pd

df = pd.DataFrame({"Name": ["a", "b"], "Score": [1, 2]})
attempts = [
    lambda: df["score"],
    lambda: df[["Name", "Rank"]],
    lambda: df.loc[5],
    lambda: df[df.Score > 5].iloc[0],
    lambda: df[df.Score > 5]["Name"].values[0],
    lambda: df[df.Score > 0 and df.Score < 2],
    lambda: df.Name > 1,
    lambda: df.drop("Rank", axis=1),
    lambda: df.Score.item(),
    lambda: df[df.Score > 5].Score.idxmax(),
    lambda: int(df.Score),
    lambda: df.Score.str.len(),
]
for attempt in attempts:
    try:
        print(attempt())
    except Exception as e:
        print(f"{type(e).__name__}: {e}")
