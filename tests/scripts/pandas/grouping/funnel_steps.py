import pandas as pd

events = pd.DataFrame({"user": [1, 1, 1, 2, 2, 3, 4, 4, 4], "step": ["view", "cart", "buy", "view", "cart", "view", "view", "view", "buy"], "t": pd.to_datetime("2024-05-01") + pd.to_timedelta([0, 5, 9, 1, 61, 2, 3, 8, 200], unit="min")})
first = events.pivot_table(index="user", columns="step", values="t", aggfunc="min")[["view", "cart", "buy"]]
print(first.notna().sum().to_frame("users").assign(rate=lambda d: d.users / d.users.shift()))
print(first.sub(first["view"], axis=0))
print((first.buy - first["view"]).median(), first.diff(axis=1).mean())
print(events.groupby("user").step.agg(" > ".join).value_counts())
print(pd.crosstab(events.step, events.groupby("user").step.shift(-1).fillna("exit"), normalize="index"))
print(events[events.groupby("user").step.transform(lambda s: s.eq("buy").any())].groupby("user").tail(1))
print(events.groupby("user").step.apply(frozenset).map(len).to_dict(), events.groupby(["user", "step"]).ngroup().tolist())
