import numpy as np
import pandas as pd

games = pd.DataFrame(
    [("Ajax", "Brest", 2, 1), ("Celta", "Ajax", 0, 0), ("Brest", "Celta", 3, 1), ("Ajax", "Celta", 1, 2), ("Brest", "Ajax", 0, 4)],
    columns=["home", "away", "home_goals", "away_goals"],
)
columns = ["team", "against", "scored", "conceded"]
rows = pd.concat([games.set_axis(columns, axis=1), games[["away", "home", "away_goals", "home_goals"]].set_axis(columns, axis=1)], ignore_index=True)
rows["result"] = np.select([rows.scored > rows.conceded, rows.scored == rows.conceded], ["W", "D"], default="L")
table = pd.get_dummies(rows["result"], dtype=int).groupby(rows["team"]).sum()[["W", "D", "L"]]
table = table.join(rows.groupby("team")[["scored", "conceded"]].sum())
table["points"] = table @ pd.Series({"W": 3, "D": 1, "L": 0, "scored": 0, "conceded": 0})
table = table.sort_values(["points", "scored"], ascending=False).reset_index()
table.index = table.index + 1
print(table)
for row in table.itertuples():
    print(row.Index, row.team, row.points)
print(rows.groupby("team")["result"].agg("".join).to_dict())
