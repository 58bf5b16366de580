import numpy as np
import pandas as pd

df = pd.DataFrame({"Land": ["Bayern", "Berlin", "Bremen"], "Fläche": ["70.541,57", "891,12", "419,37"], "Anteil": ["19,7 %", "0,2 %", "<0,2 %"]})
numeric = df.columns[1:]
df[numeric] = df[numeric].map(lambda v: v.replace(".", "").replace(",", ".").strip("<% ")).astype("float64")
print(df)
print(df[numeric].sum().round(2).to_dict())
print(df.set_index("Land")["Fläche"].pipe(lambda s: s / s.sum()).map("{:.2%}".format))
print(df["Anteil"].duplicated(keep=False).tolist())
print(df["Fläche"].apply(np.floor).astype(int).astype(str).str.zfill(6).tolist())
