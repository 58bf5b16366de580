import numpy as np
import pandas as pd

df = pd.DataFrame({"Date": ["3 Aug", "10 Aug", "1 Sep", "15 Sep", "2 Oct"], "Home": ["Ajax", "PSV", "AZ", "Ajax", "PSV"], "Score": ["2-1", "0 - 0", "1-3", "4-0 (aet)", "postponed"], "Away": ["PSV", "AZ", "Ajax", "AZ", "Ajax"], "Crowd": ["51,200", "33,000", "", "49,875", None]})
goals = df.Score.str.extract(r"(?P<h>\d+)\s*-\s*(?P<a>\d+)").apply(pd.to_numeric)
df = df.join(goals).dropna(subset="h")
sides = pd.concat([df.rename(columns={"Home": "team", "h": "gf", "a": "ga"}), df.rename(columns={"Away": "team", "a": "gf", "h": "ga"})])[["team", "gf", "ga"]]
sides["res"] = np.select([sides.gf > sides.ga, sides.gf < sides.ga], ["W", "L"], "D")
print(pd.crosstab(sides.team, sides.res).reindex(columns=list("WDL")).join(sides.groupby("team")[["gf", "ga"]].sum()))
print(df.pivot(index="Home", columns="Away", values="Score").fillna(""))
print(pd.to_datetime(df.Date + " 2019").dt.month_name().str[:3].value_counts())
print(pd.to_datetime(df.Date, format="%d %b").iloc[0], pd.to_datetime(df.Date, errors="coerce").isna().sum())
print(pd.to_numeric(df.Crowd.str.replace(",", "")).groupby(df.Home).mean())
print(df[["Home", "Away"]].stack().value_counts(), pd.unique(df[["Home", "Away"]].values.ravel()))
