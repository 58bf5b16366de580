"""Tools that are safe to give to a script whose every argument an attacker chooses. None is on by default."""

from ._fetch import FetchResult, http_fetch
from ._providers import Brave, SearXNG, Tavily
from ._search import SearchProvider, SearchResult, web_search

__all__ = [
    "Brave",
    "FetchResult",
    "SearXNG",
    "SearchProvider",
    "SearchResult",
    "Tavily",
    "http_fetch",
    "web_search",
]
