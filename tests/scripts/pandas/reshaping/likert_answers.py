import numpy as np
import pandas as pd

scale = ["Disagree", "Neutral", "Agree"]
df = pd.DataFrame({"team": list("xxyyy"), "Q1": ["Agree", "Agree", "Neutral", None, "Disagree"], "Q2": ["Neutral", "Agree", "Agree", "Agree", "Neutral"]})
long = df.melt("team", var_name="question", value_name="answer")
long["answer"] = pd.Categorical(long.answer, scale, ordered=True)
print(pd.crosstab([long.question, long.team], long.answer, normalize="index").round(2))
print(long.groupby("question").answer.value_counts(normalize=True).unstack()[scale])
print(long.assign(score=long.answer.cat.codes.replace(-1, np.nan)).pivot_table("score", "team", "question", margins=True))
print(long.groupby(["team", "answer"], observed=False).size().rename("n").reset_index())
print(long.groupby(["answer", "team"], dropna=False).size())
print(pd.get_dummies(long.answer).groupby(long.question).sum().cumsum(axis=1))
print(df.set_index("team").stack().groupby(level=[0, 1]).agg(lambda s: s.mode().iat[0]).unstack())
