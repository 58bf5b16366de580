from io import StringIO

import numpy as np

text = "day,rain,wind\n1,0.5,12\n2,,15\n3,2.25,\n"
table = np.genfromtxt(StringIO(text), delimiter=",", skip_header=1)
print(table, np.nansum(table, axis=0))
day, rain = np.loadtxt(StringIO("# log\n1 0.5\n2 0.75\n"), unpack=True)
out = StringIO()
np.savetxt(out, np.c_[day, rain], fmt=["%d", "%.2f"], delimiter=";", header="day;rain", comments="")
print(out.getvalue(), np.fromstring("1, 2, 3", dtype=int, sep=","))
