import calendar


def attempt(action, *args, **kwargs):
    try:
        print(repr(action(*args, **kwargs)))
    except Exception as error:
        print(type(error).__name__, error)


print(calendar.monthrange(2024, 2), calendar.isleap(1900), calendar.leapdays(1900, 2025), calendar.MAY, [calendar.MAY])
print(list(calendar.day_abbr), calendar.month_name[1:3], calendar.timegm((2001, 9, 9, 1, 46, 40)))
print(calendar.month(2024, 2), calendar.monthcalendar(2021, 2))
print(calendar.Calendar(calendar.SUNDAY).monthdatescalendar(2025, 1)[0])
print(calendar.HTMLCalendar().formatmonth(2021, 2))
attempt(calendar.monthrange, 2024, 13)
attempt(calendar.setfirstweekday, 7)

changing = calendar.Calendar()
weekdays = changing.iterweekdays()
print(next(weekdays), changing.setfirstweekday(3), list(weekdays))
last_days = calendar.Calendar().itermonthdates(9999, 12)
print([next(last_days) for _ in range(33)][-1])
attempt(next, last_days)
