import numpy as np
import pandas as pd

df = pd.DataFrame({"nation": ["NOR", "GER", "CAN", "USA", "NED"], "gold": [14, 14, 11, 9, 9], "silver": [14, 10, 8, 8, 8]})
df["rank"] = df[["gold", "silver"]].apply(tuple, axis=1).rank(method="min", ascending=False).astype(int)
df["shown"] = np.where(df["rank"].duplicated(keep=False), "T" + df["rank"].astype(str), df["rank"].astype(str))
print(df.sort_values(by=["rank", "nation"], ascending=[True, False]).to_string(index=False))
print(df.nation.rank().tolist())
print(df.loc[df.nation.str.len().idxmax(), "nation"], df.nlargest(1, ["gold", "silver"], keep="last").nation.item())
print(df.iloc[np.lexsort((df.silver, -df.gold))].nation.str.cat(sep=" > "))
df.sort_values("nation", inplace=True)
df.reset_index(inplace=True)
print(df.head(2))
