import numpy as np
import pandas as pd

df = pd.DataFrame({"Title": ["Pilot", "The One Where Everybody Finds Out About Everything That Happened", "東京物語"], "Notes": ["line one\nline two", None, "tab\there"], "Viewers (m)": [21.5, 27.7, np.nan]})
print(df)
print(df["Title"])
print(df.to_string(na_rep="-", index=False))
print(df.iloc[1])
pd.set_option("display.max_colwidth", 20)
print(df)
print(f"Result:\n{df[['Viewers (m)']].T}")
print(str(df.columns.values), df.shape, df.size)
