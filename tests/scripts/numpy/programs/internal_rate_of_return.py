import numpy as np

flows = np.array([-1000, 300, 400, 500, 200])
npv = lambda rate: np.sum(flows / (1 + rate) ** np.arange(len(flows)))
print(f"NPV: {npv(0.1):.2f}")
roots = np.roots(flows[::-1])
real = roots[np.isreal(roots) & (roots.real > 0)].real
print("IRR:", np.round(1 / real - 1, 6))
print("Payback year:", np.argmax(flows.cumsum() >= 0))
