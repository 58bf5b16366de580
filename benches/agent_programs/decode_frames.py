"""Pack sensor readings into frames, and read them back."""
import base64
import binascii
import struct
from typing import NamedTuple

class Reading(NamedTuple):
    sensor: int
    time: int
    value: float

HEADER = struct.Struct(">HI")
frames = []
for n in range(9000):
    body = HEADER.pack(n % 50, 1_700_000_000 + n) + struct.pack(">d", n * 0.37 % 40)
    frames.append(base64.b64encode(body + binascii.crc32(body).to_bytes(4, "big")).decode())
latest = {}
for frame in frames:
    raw = base64.b64decode(frame)
    body, checksum = raw[:-4], int.from_bytes(raw[-4:], "big")
    assert binascii.crc32(body) == checksum
    reading = Reading(*HEADER.unpack_from(body), *struct.unpack(">d", body[HEADER.size :]))
    if reading.sensor not in latest or reading.time > latest[reading.sensor].time:
        latest[reading.sensor] = reading._replace(value=round(reading.value, 1))
print(len(latest), latest[7], len(set(latest.values())))
