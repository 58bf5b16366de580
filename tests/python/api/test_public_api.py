"""What has been released stays, and nothing else is public. tests/integrations does the same for the integrations."""

import pkgutil
from pathlib import Path

import pytest
from public_api import check_listing, list_commands, list_module, undocumented

import interpretthis
from interpretthis._cli import _parser
from interpretthis._cli.status import Status

HERE = Path(__file__).parent
MODULES = [
    "interpretthis",
    "interpretthis.integrations",
    "interpretthis.stores",
    "interpretthis.tools",
    "interpretthis.workspace",
]


@pytest.fixture(scope="module")
def listing():
    return [line for module in MODULES for line in list_module(module)]


def test_there_are_no_other_public_modules():
    def public_modules(package):
        return {module.name for module in pkgutil.iter_modules(package.__path__) if not module.name.startswith("_")}

    from interpretthis import integrations, stores, tools, workspace

    assert public_modules(interpretthis) == {"integrations", "stores", "tools", "workspace"}
    assert public_modules(integrations) == {"dspy", "langchain", "mcp", "openai_agents", "pydantic_ai", "smolagents"}
    assert public_modules(stores) == public_modules(tools) == public_modules(workspace) == set()


def test_the_package_is_as_released(listing):
    check_listing(listing, HERE / "released_api.txt")


def test_the_manual_covers_the_package(listing):
    assert undocumented(listing) == set()


def test_the_command_line_is_as_released():
    statuses = [f"exit status {status.value}: {status.name}" for status in Status]
    check_listing([*list_commands(_parser()), *statuses], HERE / "released_commands.txt")
