"""A program that reads a job as JSON and prints the page in it as Markdown. It imports nothing of the package."""

import contextlib
import json
import sys
from html.parser import HTMLParser

_BASE_MEMORY_BYTES = 192 * 1024 * 1024
_MEMORY_BYTES_PER_CHARACTER = 128
_CPU_SECONDS = 60


def _limit_resources(html_length: int) -> None:
    if sys.platform != "win32":
        import resource

        memory = _BASE_MEMORY_BYTES + _MEMORY_BYTES_PER_CHARACTER * html_length
        limits = {resource.RLIMIT_DATA: memory, resource.RLIMIT_CPU: _CPU_SECONDS, resource.RLIMIT_CORE: 0}
        for kind, limit in limits.items():
            with contextlib.suppress(ValueError, OSError):  # It is already lower, or the system has no such limit.
                resource.setrlimit(kind, (limit, limit))


def _markdown(html: str, url: str) -> str:
    import html_to_markdown

    options = html_to_markdown.ConversionOptions(
        base_url=url,
        compact_tables=True,
        # The converter's selectors have no flag for ignoring case.
        exclude_selectors=[f'[aria-hidden="{value}"]' for value in ("true", "True", "TRUE")],
        extract_metadata=False,
        inline_data_media="alt_text_only",
        # Without the tags, ten to the sixth would read as 106.
        sub_symbol="<sub>",
        sup_symbol="<sup>",
        # It would drop forms, and some sites put the whole page in one.
        preprocessing=html_to_markdown.PreprocessingOptions(enabled=False),
    )
    result = html_to_markdown.convert(html, options)
    is_too_deep = any(str(warning.kind) == "depth_limit_exceeded" for warning in result.warnings)
    return _plain_text(html) if is_too_deep else result.content or ""


class _TextReader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self.is_in_code = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.is_in_code = tag in ("script", "style")
        if tag not in ("a", "b", "em", "font", "i", "span", "strong", "u"):
            self.pieces.append("\n")

    def handle_endtag(self, tag: str) -> None:
        self.handle_starttag(tag, ())
        self.is_in_code = False

    def handle_data(self, data: str) -> None:
        if not self.is_in_code:
            self.pieces.append(data)


def _plain_text(html: str) -> str:
    """For a page nested so deep, as by tags that are never closed, that the converter would lose text."""
    reader = _TextReader()
    reader.feed(html)
    reader.close()
    return "".join(" ".join(words) + "\n" for line in "".join(reader.pieces).splitlines() if (words := line.split()))


def _main() -> None:
    job = json.load(sys.stdin.buffer)
    sys.path[:] = job["path"]
    _limit_resources(len(job["html"]))
    sys.stdout.buffer.write(_markdown(job["html"], job["url"])[: job["max_length"]].encode(errors="replace"))


if __name__ == "__main__":
    _main()
