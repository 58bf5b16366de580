from ipaddress import ip_address, ip_interface, ip_network

print(*{ip_network(f"10.{n}.0.0/16") for n in range(6)})
print(*{ip_interface(f"10.0.{n}.1/24") for n in range(6)})
print(*{ip_address(f"2001:db8::{n}") for n in range(6)})
print(*{ip_interface(f"2001:db8::{n}/64") for n in range(6)})
