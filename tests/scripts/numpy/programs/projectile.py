import numpy as np

angles = np.radians([15, 30, 45, 60, 75])
speed, g = 20.0, 9.81
ranges = speed**2 * np.sin(2 * angles) / g
for angle, distance in zip(np.degrees(angles), ranges):
    print(f"{angle:.0f} deg: {distance:.2f} m")
print(np.rad2deg(angles[ranges.argmax()]))
