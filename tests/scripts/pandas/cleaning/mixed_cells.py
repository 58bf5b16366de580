import pandas as pd

df = pd.DataFrame([["Oslo", 709037, "454.0", None], ["Bergen", "289,330", 465.3, "west"], ["Tromsø", "-", "2,521", "north"], ["Bodø", 53259.0, "?", ""]],
                  columns=["city", "population", "area (km²)", "region"])
print(df)
print(df.dtypes)

def clean(value):
    if isinstance(value, str):
        value = value.replace(",", "")
        return float(value) if value.replace(".", "", 1).isdigit() else None
    return value

for col in ["population", "area (km²)"]:
    df[col] = df[col].apply(clean)
df["density"] = df["population"] / df["area (km²)"]
df["region"] = df["region"].replace("", pd.NA).fillna("unknown")
print(df)
print(df.dropna().density.mean())
