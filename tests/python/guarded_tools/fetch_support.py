"""Fetches from a loopback server, under the name site.test."""

import asyncio

from interpretthis.tools import http_fetch


def tool_for(*servers, **options):
    defaults = {
        "allowed_hosts": ["*.test"],
        "allowed_networks": ["127.0.0.1/32"],
        "allowed_ports": [server.port for server in servers],
        "resolver": lambda name: ["127.0.0.1"],
    }
    return http_fetch(**defaults | options)


def get(server, route=None, *, scheme="http", others=(), **options):
    if route is not None:
        server.routes["/"] = route
    return asyncio.run(tool_for(server, *others, **options).function(f"{scheme}://site.test:{server.port}/"))
