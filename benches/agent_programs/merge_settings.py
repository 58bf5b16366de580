"""Layer TOML settings over defaults, and show the outcome."""
import copy
import pprint
import tomllib

DEFAULTS = {"server": {"port": 80, "hosts": ["a"], "tls": {"on": False}}, "limits": {"rate": 1.0, "burst": 5}}

def merged(base, other):
    result = copy.deepcopy(base)
    for key, value in other.items():
        result[key] = merged(result[key], value) if isinstance(value, dict) and key in result else value
    return result

size = 0
for n in range(180):
    text = f"""
title = "site {n}"
[server]
port = {8000 + n}
hosts = ["h{n}.example.com", "h{n + 1}.example.com"]
tls = {{ on = true, certificate = '/etc/ssl/{n}.pem' }}
[limits]
rate = {n}.5
[[routes]]
path = "/api/{n}"
since = 2026-01-{n % 28 + 1:02d}
"""
    shown = pprint.pformat(merged(DEFAULTS, tomllib.loads(text)), width=60)
    size += len(shown)
print(size, shown)
