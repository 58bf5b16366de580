import pandas as pd

games = [("A", "B", 2, 1), ("B", "C", 0, 0), ("C", "A", 3, 1)]
table = pd.DataFrame(0, index=pd.Index(list("ABC"), name="team"), columns=["P", "W", "D", "GF", "GA"])
for home, away, x, y in games:
    table.loc[[home, away], "P"] += 1
    table.loc[home, ["GF", "GA"]] += [x, y]
    table.loc[away, ["GF", "GA"]] += (y, x)
    if x == y:
        table.loc[[home, away], "D"] += 1
    else:
        table.at[home if x > y else away, "W"] += 1
table.eval("Pts = 3 * W + D\nGD = GF - GA", inplace=True)
table = table.sort_values(["Pts", "GD"], ascending=False).reset_index()
table.insert(0, "Pos", table.index + 1)
print(table.to_string(index=False))
