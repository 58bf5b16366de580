import pandas as pd

df = pd.DataFrame({"Date": ["January 5, 1999", "February 12, 1999"], "Tournament name": ["Australian Hardcourt Championships", "Open Gaz de France"], "Surface": ["Hard", "Carpet (i)"],
                   "Opponent in the final": ["Mary Pierce", "Amélie Mauresmo"], "Score": ["4–6, 7–6(5), 6–2", "6–2, 3–6, 7–6(4)"], "Prize": [180000, 520000]})
print(df)
print(df.head().to_string())
pd.set_option("display.max_columns", 4)
print(df)
pd.set_option("display.max_columns", 20)
print(df)
print(df.describe(include="all").T)
