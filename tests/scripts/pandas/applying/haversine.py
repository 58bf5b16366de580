import math

import numpy as np
import pandas as pd

cities = pd.DataFrame({"lat": [48.8566, 51.5074, 52.52], "lon": [2.3522, -0.1278, 13.405]}, index=["Paris", "London", "Berlin"])
rad = np.radians(cities)
step = rad.diff()
a = np.sin(step.lat / 2) ** 2 + np.cos(rad.lat) * np.cos(rad.lat.shift()) * np.sin(step.lon / 2) ** 2
cities["km"] = (2 * 6371 * np.arcsin(np.sqrt(a))).fillna(0).round(1)
cities["point"] = list(zip(cities.lat.round(), cities.lon.round()))
print(cities)
print(cities[cities.point == (53.0, 13.0)].index[0])
print(cities[["lat", "lon"]].apply(lambda p: math.hypot(*p), axis=1).idxmin())
