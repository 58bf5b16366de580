import pandas as pd
from pandas.tseries.holiday import USFederalHolidayCalendar
from pandas.tseries.offsets import BDay, CustomBusinessDay, MonthEnd

starts = pd.to_datetime(["2024-03-09T14:00:00Z", "2024-03-10T14:00:00Z", "2024-11-03T05:30:00Z"])
shifts = pd.DataFrame({"start": starts, "length": pd.to_timedelta(["8h", "7:45:00", "90 min"])})
shifts["local"] = shifts["start"].dt.tz_convert("America/New_York")
shifts["end"] = shifts["local"] + shifts["length"]
print(shifts[["local", "end"]])
print(shifts["length"].sum(), shifts["length"].dt.total_seconds().div(3600).tolist())

invoice = pd.Timestamp("July 3rd, 2024 4:30 pm")
print(repr(invoice), invoice + BDay(2), invoice + MonthEnd(0), invoice + pd.DateOffset(months=8, day=31))
print(invoice + CustomBusinessDay(holidays=USFederalHolidayCalendar().holidays("2024-01-01", "2024-12-31")))
print(pd.date_range("2024-01-15", periods=3, freq="QS"))
print(pd.period_range("2023-11", "2024-02", freq="M").days_in_month.tolist())

try:
    pd.Timestamp("2024-03-10 02:30", tz="America/New_York")
except ValueError as error:
    print(error)
