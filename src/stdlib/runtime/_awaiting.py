"""The part of the builtin `anext` that has to await."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Awaitable


async def or_default(step: Awaitable[object], default: object) -> object:
    try:
        return await step
    except StopAsyncIteration:
        return default
