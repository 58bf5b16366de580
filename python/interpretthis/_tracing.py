"""Whether the host traces with OpenTelemetry. This imports nothing of it."""

from sys import modules


def is_tracing() -> bool:
    """A host that has set a provider has imported the API."""
    trace = modules.get("opentelemetry.trace")
    # The public way to ask reads the environment each time, which takes a tenth as long as a short run.
    return trace is not None and getattr(trace, "_TRACER_PROVIDER", True) is not None
