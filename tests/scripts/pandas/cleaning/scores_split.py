import numpy as np
import pandas as pd

df = pd.DataFrame({"Date": ["Sep 7", "Sep 14", "Sep 21", "Sep 28"], "Result": ["W 24–17", "L 10–31", "Bye", "W 27–24 (OT)"], "Attendance": ["61,204", "70,011", np.nan, "58,990"]})
games = df[df["Result"].str.contains(r"\d")].copy()
games[["for", "against"]] = games["Result"].str.extract(r"(\d+)–(\d+)").astype(int)
games["won"] = games["Result"].str[0].eq("W")
games["Attendance"] = games["Attendance"].str.replace(",", "").astype(int)
print(games)
print(games[["for", "against"]].sum())
print(games["won"].value_counts(normalize=True))
print(games.loc[games.won, "Attendance"].mean())
print(games.iloc[-1].to_dict())
