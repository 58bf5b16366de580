name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.14"]
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: rustup toolchain install 1.95 --profile minimal --component clippy,rustfmt && rustup default 1.95
      - name: Let bubblewrap make user namespaces
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: docker pull python:3.14-slim
      - run: bash .ci/run
        env:
          INTERPRETTHIS_DOCKER_IMAGE: python:3.14-slim

  free-threaded:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: 3.14t
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: python -m pip install . hypothesis pytest --config-settings="build-args=--locked --profile dev"
      - run: >-
          python -m pytest tests/python/api/test_host_threads.py tests/python/api/test_parallel_calls.py
          tests/python/api/test_run_control.py

  dependencies:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v6
      - uses: EmbarkStudios/cargo-deny-action@v2
        with:
          arguments: --workspace --all-features
          command: check advisories licenses sources bans
