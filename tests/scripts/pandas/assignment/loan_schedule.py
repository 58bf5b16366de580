import pandas as pd

schedule = pd.DataFrame(index=pd.RangeIndex(1, 5, name="month"), columns=["interest", "principal", "left"], dtype=float)
left, payment = 1000.0, 256.28
for month in schedule.index:
    interest = left * 0.01
    left -= payment - interest
    schedule.loc[month] = [interest, payment - interest, left]
print(schedule.round(2))
schedule.loc[schedule.left.abs() < 0.05, "left"] = 0
schedule.iloc[-1, :2] += 1
schedule[["interest", "principal"]] /= 1000
print(schedule)
print(schedule.sum().to_frame().T)
