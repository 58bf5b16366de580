import pandas as pd

q1 = pd.DataFrame({"sku": ["a", "b"], "units": [3, 4]})
q2 = pd.DataFrame({"sku": ["b", "c"], "units": [1.5, 2], "promo": [True, False]})
q3 = pd.DataFrame(columns=["sku", "units"])
print(pd.concat([q1, q2]))
print(pd.concat([q3, q1], ignore_index=True).dtypes)
stacked = pd.concat({"Q1": q1, "Q2": q2}, names=["quarter", "row"])
print(stacked)
print(pd.concat([q.set_index("sku")["units"] for q in (q1, q2)], axis=1, keys=["Q1", "Q2"]))
print(pd.concat([q1, q2], join="inner", axis=0).groupby(level=0).units.sum())
total = pd.concat([q1, q1.sum(numeric_only=True).to_frame("Total").T])
print(total)
result = pd.DataFrame()
for number in range(3):
    result = pd.concat([result, pd.DataFrame([{"n": number, "square": number**2}])], ignore_index=True)
print(result, result.dtypes, sep="\n")
