import pandas as pd

data = {"columns": ["district", "area km2", "population", "density"], "data": [["Alba", "6242", "342376", "55"], ["Arad", "7754", "430629", "56"], ["Cluj", "6674", "691106", "104"], ["Iasi", "5476", "772348", "141"], ["Olt", "5498", "436400", "79"], ["Timis", "8697", "683540", "79"]]}
df = pd.DataFrame(data["data"], columns=data["columns"])
for col in df.columns[1:]:
    df[col] = pd.to_numeric(df[col], errors="coerce")
correlation = df["area km2"].corr(df["density"])
print(f"Correlation: {correlation}")
strength = "strong" if abs(correlation) > 0.7 else "weak" if abs(correlation) > 0.3 else "no"
print(f"Final Answer: {strength}, {correlation:.2f}")
print(df.iloc[:, 1:].corr()["density"].sort_values(ascending=False))
print(df.iloc[:, 1:].corrwith(df["population"]).to_dict())
print(df.describe().to_dict()["density"])
