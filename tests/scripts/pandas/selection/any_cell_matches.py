import pandas as pd

df = pd.DataFrame({"gold": ["Kim (KOR)", "Li (CHN)"], "silver": ["Li (CHN)", "Ito (JPN)"], "bronze": ["Wu (CHN)", None]}, index=["100m", "200m"])
medals = df.stack().dropna().str.extract(r"\((\w+)\)")[0]
print(medals.value_counts())
print(df.apply(lambda c: c.str.contains("CHN")).sum().sum())
print((df == "Li (CHN)").idxmax(axis=1))
print(pd.Series(df.values.ravel("F")).dropna().mode().tolist())
print(df.isin(["Ito (JPN)"]).any().idxmax(), df.notna().all(axis=1).to_dict())
print(medals.reset_index().rename(columns={"level_0": "event", "level_1": "medal", 0: "nation"}))
