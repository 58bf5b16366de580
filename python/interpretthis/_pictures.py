"""The images among the files that a script has written."""

import base64
import re
from collections.abc import Mapping
from typing import NamedTuple

SVG = "image/svg+xml"

_MAX_PICTURES = 8
# In Base64 this is 5 MB, which is the most that some models take.
_MAX_BYTES = 3_750_000

# A file's name may lie, and a model's provider refuses a whole request for an image that is not what it is said to be.
_SIGNATURES = {
    "image/png": re.compile(rb"\x89PNG\r\n\x1a\n"),
    "image/jpeg": re.compile(rb"\xff\xd8\xff"),
    "image/gif": re.compile(rb"GIF8[79]a"),
    "image/webp": re.compile(rb"RIFF....WEBP", re.DOTALL),
}


class Picture(NamedTuple):
    path: str
    media_type: str
    data: bytes

    @property
    def base64(self) -> str:
        return base64.b64encode(self.data).decode()

    @property
    def url(self) -> str:
        return f"data:{self.media_type};base64,{self.base64}"


def pictures(files: Mapping[str, bytes]) -> list[Picture]:
    """The first few that are not too large to show."""
    found = []
    for path, data in files.items():
        known = (media_type for media_type, signature in _SIGNATURES.items() if signature.match(data))
        media_type = SVG if path.lower().endswith(".svg") and b"<svg" in data else next(known, None)
        if media_type and len(data) <= _MAX_BYTES:
            found.append(Picture(path, media_type, data))
    return found[:_MAX_PICTURES]
