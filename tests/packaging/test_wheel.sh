#!/bin/sh
# Tests the wheel in dist/ with the Python on the path, into which it installs. For the release workflow.
set -eu
cd "$(dirname "$0")/../.."

python tests/packaging/check.py --only wheel --wheel dist/*.whl
python -m pip install --quiet hypothesis pytest dist/*.whl
python -m pytest tests/python/test_scripts.py tests/python/api/test_runs.py tests/python/cli/test_cli.py
