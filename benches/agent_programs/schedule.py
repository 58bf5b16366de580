from datetime import datetime, timedelta

start = datetime(2026, 1, 1, 9)
meetings = sorted((start + timedelta(minutes=n * 7919 % 500_000), timedelta(minutes=15 + n % 45)) for n in range(20_000))
merged = []
for begins, length in meetings:
    if merged and begins <= merged[-1][1]:
        merged[-1][1] = max(merged[-1][1], begins + length)
    else:
        merged.append([begins, begins + length])
hours = {}
for begins, ends in merged:
    month = begins.strftime("%Y-%m")
    hours[month] = hours.get(month, 0) + (ends - begins).total_seconds() / 3600
print(len(merged), round(hours["2026-03"], 2))
