"""`LoggerAdapter`."""

from _log_records import getLevelName
from _loggers import LevelMethods
from _structure import generic_alias

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class LoggerAdapter(LevelMethods):
    """A logger that adds context to each record."""

    __class_getitem__ = classmethod(generic_alias)

    def __init__(self, logger: Any, extra: Any = None, merge_extra: bool = False) -> None:
        self.logger, self.extra, self.merge_extra = logger, extra, merge_extra

    def process(self, msg: Any, kwargs: dict[str, Any]) -> tuple[Any, dict[str, Any]]:
        given = kwargs.get("extra") if self.merge_extra else None
        kwargs["extra"] = self.extra if given is None else {**(self.extra or {}), **given}
        return msg, kwargs

    def log(self, level: int, msg: Any, *args: Any, **kwargs: Any) -> None:
        if self.isEnabledFor(level):
            msg, kwargs = self.process(msg, kwargs)
            self.logger.log(level, msg, *args, **kwargs)

    def _at_level(self, level: int, msg: Any, args: Any, kwargs: dict[str, Any]) -> None:
        self.log(level, msg, *args, **kwargs)

    def getEffectiveLevel(self) -> Any:
        return self.logger.getEffectiveLevel()

    def hasHandlers(self) -> Any:
        return self.logger.hasHandlers()

    def isEnabledFor(self, level: int) -> Any:
        return self.logger.isEnabledFor(level)

    def setLevel(self, level: int | str) -> None:
        self.logger.setLevel(level)

    @property
    def name(self) -> Any:
        return self.logger.name

    @property
    def manager(self) -> Any:
        return self.logger.manager

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name} ({getLevelName(self.getEffectiveLevel())})>"
