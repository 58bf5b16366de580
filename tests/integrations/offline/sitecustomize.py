"""Keeps Python on loopback, and records each attempt to leave it, since libraries swallow such errors.

With this directory on PYTHONPATH, it holds in child processes too.
"""

import ipaddress
import os
import sys


def is_local(host):
    if isinstance(host, bytes):
        host = host.decode()
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host in (None, "", "localhost")
    return address.is_loopback or address.is_unspecified


def refuse_other_hosts(event, arguments):
    if event in ("socket.connect", "socket.sendto"):
        host = arguments[1][0] if isinstance(arguments[1], tuple) else None
    elif event in ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"):
        host = arguments[0]
    else:
        return
    if not is_local(host):
        with open(os.environ["REFUSED_HOSTS_LOG"], "a") as log:
            print(event, host, sys.argv, file=log)
        raise PermissionError(f"tests may not contact {host}")


sys.addaudithook(refuse_other_hosts)
