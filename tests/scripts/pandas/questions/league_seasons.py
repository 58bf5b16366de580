import io

import pandas as pd

raw = '''Season,Division,Pos.,Pl.,W,D,L,GS,GA,P,Cup,Notes
1994/95,2D,3,34,17,10,7,52,28,44,1/16,
1995/96,2D,↑ 1,34,21,8,5,60,25,71,Quarter-final,Promoted
1996/97,1D,14,34,9,11,14,33,49,38,1/8,
1997/98,1D,↓ 17,34,6,7,21,,,25,,"Relegated, −3 pts"
'''
df = pd.read_csv(io.StringIO(raw))
df["place"] = df["Pos."].str.replace(r"\D", "", regex=True).astype(int)
df["end"] = df.Season.str.split("/").map(lambda parts: int(parts[0][:2] + parts[1]))
print(df.groupby("Division").agg({"place": ["min", "mean"], "GS": "sum", "Notes": "count", "Season": lambda s: f"{s.iloc[0]}–{s.iloc[-1]}"}))
print(df.loc[df.Notes.str.contains("promot", case=False, na=False), "Season"].squeeze())
print(df.set_index("Season")[["W", "D", "L"]].stack().groupby(level=1).idxmax())
print(df.assign(gd=df.GS - df.GA).groupby("Division", as_index=False).gd.mean().to_dict("records"))
print(df.tail(2).T)
