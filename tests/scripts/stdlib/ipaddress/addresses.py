import ipaddress


def attempt(action, *args, **kwargs):
    try:
        print(repr(action(*args, **kwargs)))
    except Exception as error:
        print(type(error).__name__, error)


for text in ["10.1.2.3", "8.8.8.8", "2001:db8:0:0:1::1", "::ffff:127.0.0.1"]:
    address = ipaddress.ip_address(text)
    print(repr(address), address.exploded, address.is_private, address.is_loopback, address + 1, f"{address:#x}")
network = ipaddress.ip_network("192.168.1.0/255.255.255.248")
print(network, list(network.hosts()), list(network.subnets()), network.supernet(), network[1] in network)
print(list(network.address_exclude(ipaddress.ip_network("192.168.1.2/31"))))
print(list(ipaddress.collapse_addresses(network.subnets(2))))
print(list(ipaddress.summarize_address_range(network[1], network[6])))
print(ipaddress.ip_interface("10.0.0.5/8").with_netmask)
attempt(ipaddress.ip_network, "10.0.0.1/8")
attempt(ipaddress.ip_address, "1.2.3")
attempt(ipaddress.IPv4Address, "1.2.3.256")
attempt(ipaddress.IPv6Address, "1::2::3")
