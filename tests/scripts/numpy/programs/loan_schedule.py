import numpy as np

principal, rate, months = 5000, 0.06 / 12, 6
payment = principal * rate / (1 - np.power(1 + rate, -months))
growth = (1 + rate) ** np.arange(months)
opening = principal * growth - payment * (growth - 1) / rate
schedule = np.stack([np.arange(1, months + 1), opening, opening * rate], axis=1)
np.set_printoptions(formatter={"float": "{:8.2f}".format})
print(schedule)
