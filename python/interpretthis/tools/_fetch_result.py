"""What `http_fetch` gives."""

from typing import TypedDict


class FetchResult(TypedDict):
    status: int
    url: str
    headers: dict[str, str]
    text: str
    truncated: bool
