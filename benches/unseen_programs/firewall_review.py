"""Check connections against a list of networks."""
import ipaddress
from collections import Counter

rules = [(ipaddress.ip_network(f"10.{n}.0.0/{16 + n % 4}"), "allow" if n % 3 else "deny") for n in range(20)]
verdicts = Counter()
for n in range(3500):
    address = ipaddress.ip_address(f"10.{n % 25}.{n * 7 % 256}.{n % 251}")
    verdict = next((action for network, action in rules if address in network), "default")
    verdicts[verdict, address.is_private] += 1
print(sorted(verdicts.items()))
