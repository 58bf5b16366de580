import numpy as np

cities = {"Oslo": (59.91, 10.75), "Lima": (-12.05, -77.04), "Tokyo": (35.68, 139.69)}
lat, lon = np.deg2rad(np.array(list(cities.values()))).T
h = np.sin((lat[:, None] - lat) / 2) ** 2 + np.outer(np.cos(lat), np.cos(lat)) * np.sin((lon[:, None] - lon) / 2) ** 2
km = 2 * 6371 * np.arcsin(np.sqrt(h))
print(np.rint(km).astype(int), km[np.triu_indices(3, k=1)].round(1))
