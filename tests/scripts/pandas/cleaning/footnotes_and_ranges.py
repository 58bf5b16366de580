import re

import numpy as np
import pandas as pd

df = pd.DataFrame({"Building": ["Tower A[1]", "Tower B*", " Tower C†", "Tower D[note 2]"], "Height\nft (m)": ["1,046 (319)", "927 (283)", "850\xa0(259)", "unknown"], "Floors": ["77", "70-72", "60", "~55"]})
print(df)
df["Building"] = df["Building"].str.replace(r"\[.*?\]|[*†]", "", regex=True).str.strip()
df["m"] = df["Height\nft (m)"].str.extract(r"\((\d+)\)")[0].astype(float)
df["Floors"] = df["Floors"].apply(lambda x: np.mean([int(n) for n in re.findall(r"\d+", x)]))
df.rename(columns=lambda c: c.replace("\n", " "), inplace=True)
print(df)
print(df.loc[df.m.idxmin(), ["Building", "Floors"]].tolist())
