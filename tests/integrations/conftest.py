"""These tests need the agent frameworks. They run in one process, so that each is imported once."""

import os
import runpy
import shutil
import tempfile
from pathlib import Path

import pytest

import interpretthis

OFFLINE = Path(__file__).parent / "offline"
SCRATCH = Path(tempfile.mkdtemp(prefix="interpretthis-tests-"))
REFUSED = SCRATCH / "refused-hosts"

# Frameworks read these as they are imported.
os.environ.update(
    DO_NOT_TRACK="1",
    DSPY_CACHEDIR=str(SCRATCH / "dspy"),
    HF_HUB_DISABLE_TELEMETRY="1",
    HF_HUB_OFFLINE="1",
    LANGCHAIN_TRACING_V2="false",
    LANGSMITH_TRACING="false",
    LITELLM_LOCAL_MODEL_COST_MAP="True",
    OPENAI_AGENTS_DISABLE_TRACING="1",
    OTEL_SDK_DISABLED="true",
    PYDANTIC_AI_NO_BANNER="1",
    PYTHONPATH=os.pathsep.join([str(OFFLINE), str(Path(interpretthis.__file__).parent.parent)]),
    RAY_USAGE_STATS_ENABLED="0",
    REFUSED_HOSTS_LOG=str(REFUSED),
    XDG_STATE_HOME=str(SCRATCH / "state"),
)
REFUSED.touch()
runpy.run_path(str(OFFLINE / "sitecustomize.py"))


@pytest.fixture(autouse=True)
def no_other_host_is_contacted():
    yield
    attempts = REFUSED.read_text()
    REFUSED.write_text("")
    assert attempts == ""


def pytest_unconfigure():
    shutil.rmtree(SCRATCH, ignore_errors=True)
