import pandas as pd

answers = pd.DataFrame({
    "age": [23, 35, 47, 52, 19, 64, 38, 29, 41, 58],
    "region": list("NSSNNWSWNS"),
    "opinion": ["agree", "neutral", "disagree", "agree", "agree", "disagree", None, "agree", "neutral", "agree"],
    "tools": ["a;b", "b", "a;c", "c", "a;b;c", None, "b", "a", "c;a", "b;c"],
})
answers["opinion"] = pd.Categorical(answers["opinion"], ["disagree", "neutral", "agree"], ordered=True)
answers["band"] = pd.cut(answers["age"], bins=[18, 30, 50, 100], right=False)
print(pd.crosstab(answers["band"], answers["opinion"], margins=True))
print(pd.crosstab(answers["region"], answers["opinion"], normalize="index").round(2))
print(answers.assign(tool=answers["tools"].str.split(";")).explode("tool").groupby("tool")["age"].agg(["size", "median"]))
print(answers[answers["opinion"] >= "neutral"].groupby("band", observed=False).size())
answers.drop(columns=["opinion", "band"]).info()
