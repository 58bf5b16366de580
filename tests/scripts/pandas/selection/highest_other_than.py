import pandas as pd

df = pd.DataFrame({"club": ["Ajax", "PSV", "AZ", "NEC", "RKC"], "played": [34] * 5, "won": [28, 21, 21, 9, 7], "points": [88, 72, 71, 38, 30]})
others = df.query("club != 'Ajax'")
print(others.loc[others.points.idxmax()].club)
same = df[df.won == df.set_index("club").at["PSV", "won"]]
print(same[same.club != "PSV"].club.iat[0])
print(df.iloc[df.points.sub(df.points.mean()).abs().values.argmin()])
print(df.points.iloc[0] - df.points.iloc[-1], df.points.head(3).sum() / df.points.sum())
print(df[df.points.rank(ascending=False) == 2].club.values[0], df.loc[df.points < 40].club.count())
