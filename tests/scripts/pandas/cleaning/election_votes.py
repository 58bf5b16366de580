import numpy as np
import pandas as pd

df = pd.DataFrame({
    "Party": ["Labour", "Conservative", "Liberal Democrat", "Green", "Total"],
    "Votes": ["21,634", "18,902", "4,117", "–", "44,653"],
    "%": ["48.4%", "42.3%", "9.2%", "–", "100%"],
    "±": ["+3.1", "−2.4", "-0.7", "N/A", ""],
})
df = df[df["Party"] != "Total"].copy()
df["Votes"] = pd.to_numeric(df["Votes"].str.replace(",", ""), errors="coerce")
df["%"] = df["%"].str.rstrip("%").replace("–", np.nan).astype(float)
df["±"] = df["±"].str.replace("−", "-").apply(pd.to_numeric, errors="coerce")
print(df)
print(df.dtypes)
top_two = df.nlargest(2, "Votes")["Votes"].values
print(f"Majority: {top_two[0] - top_two[1]:,.0f}")
print(df.loc[df["±"].abs().idxmax()])
