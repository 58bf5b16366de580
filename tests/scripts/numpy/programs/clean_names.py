import numpy as np

names = np.array(["  alice ", "BOB", "carol  "])
clean = np.char.title(np.char.strip(names))
print(repr(clean), np.char.str_len(clean))
print(np.char.add(np.char.lower(clean), "@example.org"), clean[np.char.startswith(clean, "C")])
print(np.array(["1.5", "2", "-3e2"]).astype(float))
