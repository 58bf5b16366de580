"""What has been released of the integrations stays, and nothing else in them is public."""

import importlib
import pkgutil
from pathlib import Path

from public_api import check_listing, list_module, undocumented

from interpretthis import integrations

MODULES = [
    f"{integrations.__name__}.{module.name}"
    for module in pkgutil.iter_modules(integrations.__path__)
    if not module.name.startswith("_")
]


def test_the_integrations_are_as_released_and_in_the_manual():
    listing = [line for module in MODULES for line in list_module(module)]
    check_listing(listing, Path(__file__).with_name("released_api.txt"))
    assert undocumented(listing) == set()


def test_they_have_no_public_module_inside():
    for module in map(importlib.import_module, MODULES):
        assert all(inner.name.startswith("_") for inner in pkgutil.iter_modules(module.__path__))
