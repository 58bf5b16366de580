import numpy as np

for attempt in (lambda: np.NaN, lambda: np.float_, lambda: np.trapz, lambda: np.product):
    try:
        attempt()
    except AttributeError as error:
        print(error)
integrate = np.trapezoid if hasattr(np, "trapezoid") else np.trapz
print(integrate([1, 2, 3]))
