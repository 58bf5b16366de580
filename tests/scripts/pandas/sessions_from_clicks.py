import pandas as pd

clicks = pd.DataFrame({
    "user": list("aaabbabb"),
    "at": pd.Timestamp("2024-06-01 09:00") + pd.to_timedelta([0, 5, 50, 2, 20, 58, 95, 100], unit="m"),
    "page": ["home", "cart", "home", "home", "search", "pay", "home", "cart"],
}).sort_values(["user", "at"])
gap = clicks.groupby("user")["at"].diff()
clicks["session"] = (gap.isna() | (gap > pd.Timedelta(minutes=30))).cumsum()
clicks["next"] = clicks.groupby("session")["page"].shift(-1).fillna("exit")
print(clicks)
sessions = clicks.groupby(["user", "session"]).agg(start=("at", "min"), end=("at", "max"), path=("page", " > ".join))
sessions["minutes"] = (sessions["end"] - sessions["start"]).dt.total_seconds() / 60
print(sessions[["path", "minutes"]])
print(clicks.value_counts(["page", "next"]).unstack(fill_value=0))
