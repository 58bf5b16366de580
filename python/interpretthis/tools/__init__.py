"""Tools that are safe to give to a script whose every argument an attacker chooses. None is on by default."""

from .. import _exports
from ._bubblewrap import BubblewrapSandbox
from ._code import CodeResult, Sandbox, code_exec
from ._docker import DockerSandbox
from ._fetch import http_fetch
from ._fetch_result import FetchResult
from ._files import list_files, read_file
from ._providers import Brave, SearXNG, Tavily
from ._search import SearchProvider, SearchResult, web_search
from ._subprocess import SubprocessSandbox

__all__ = [
    "Brave",
    "BubblewrapSandbox",
    "CodeResult",
    "DockerSandbox",
    "FetchResult",
    "Sandbox",
    "SearXNG",
    "SearchProvider",
    "SearchResult",
    "SubprocessSandbox",
    "Tavily",
    "code_exec",
    "http_fetch",
    "list_files",
    "read_file",
    "web_search",
]

_exports.publish(globals())
