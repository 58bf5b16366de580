import io

import pandas as pd

raw = '''"Party","Candidate","Votes","%","±%"
"Labour","Ann Reid","21,304","45.2","+3.1"
"Conservative","Tom O'Neil","18,977","40.3","−2.4"
"Green","J. Park","4,102","8.7","N/A"
"Independent","","2,730","5.8","—"
"Majority","Majority","2,327","4.9",""
'''
df = pd.read_csv(io.StringIO(raw))
print(df)
print(df.dtypes)
df = df[df["Party"] != "Majority"]
df["Votes"] = df["Votes"].str.replace(",", "").astype(int)
df["swing"] = pd.to_numeric(df["±%"].str.replace("−", "-"), errors="coerce")
print(df.describe())
print(f"Final Answer: {df.loc[df['Votes'].idxmax(), 'Candidate']}, {df['Votes'].nlargest(2).diff().abs().iloc[-1]}")
print(pd.read_csv(io.StringIO(raw), thousands=",", na_values=["—"]).sum(numeric_only=True))
