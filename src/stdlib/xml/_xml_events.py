"""Reading a document event by event."""

from _xml_reading import ParseError, XMLParser

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class XMLPullParser:
    def __init__(self, events: Any = None, *, _parser: Any = None) -> None:
        self._parser: Any = _parser or XMLParser()
        self._parser._wanted = ("end",) if events is None else tuple(events)
        for event in self._parser._wanted:
            if event not in ("start", "end", "start-ns", "end-ns", "comment", "pi"):
                raise ValueError(f"unknown event {event!r}")
        # A fault is raised once the events before it have been read.
        self._fault: ParseError | None = None
        self._is_closed = False

    def feed(self, data: Any) -> None:
        if self._is_closed:
            raise ValueError("feed() called after end of stream")
        try:
            if data:
                self._parser.feed(data)
        except ParseError as fault:
            self._fault = fault

    def flush(self) -> None:
        pass

    def close(self) -> None:
        self._parser.close()
        self._is_closed = True

    def read_events(self) -> Events:
        return Events(self, None, False)


class Events:
    """The events of a pull parser, which it feeds from `source` unless that is None."""

    def __init__(self, puller: XMLPullParser, source: Any, owns_source: bool) -> None:
        self.puller, self.source, self.owns_source = puller, source, owns_source
        self.root: Any = None

    def __iter__(self) -> Events:
        return self

    def __next__(self) -> Any:
        puller, parser = self.puller, self.puller._parser
        while not parser._events:
            fault, puller._fault = puller._fault, None
            if fault is not None or self.source is None:
                self.close()
                raise fault or StopIteration
            if data := self.source.read(16 << 10):
                puller.feed(data)
            else:
                self.close()
                self.root = parser.close()
        return parser._events.pop(0)

    def close(self) -> None:
        source, self.source = self.source, None
        if source is not None and self.owns_source:
            source.close()
