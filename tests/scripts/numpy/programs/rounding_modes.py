import numpy as np

Z = np.array([-2.7, -1.5, -0.2, 0.5, 1.5, 2.49])
for name, result in dict(floor=np.floor(Z), ceil=np.ceil(Z), trunc=np.trunc(Z), rint=np.rint(Z)).items():
    print(f"{name:>6}", result)
print(np.copysign(np.ceil(np.abs(Z)), Z), Z % 1, Z // 1, np.modf(Z)[0], np.round(12345, -2))
