import pandas as pd

log = pd.DataFrame(columns=["step", "name", "value"])
print(log)
for step, name in enumerate(["load", "fit", "score"]):
    log.loc[len(log)] = [step, name, step * 0.5]
print(log)
print(log.dtypes)
log.loc[len(log)] = {"step": 9, "name": "extra"}
log = pd.concat([log, pd.DataFrame([{"step": 10, "name": "end", "value": 2}])], ignore_index=True)
log.loc[-1] = [-1, "start", 0.0]
log.index = log.index + 1
print(log.sort_index())
print(log["value"].sum())
