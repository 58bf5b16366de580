"""Coroutines that the engine needs: for `anext` with a default, and for awaiting a result that is already there."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Awaitable


async def or_default(step: Awaitable[object], default: object) -> object:
    try:
        return await step
    except StopAsyncIteration:
        return default


async def ready(result: object) -> object:
    return result
