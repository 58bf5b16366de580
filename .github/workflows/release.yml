name: Release

# A tag makes a draft release with the wheels and the sdist. Nothing goes to PyPI, where the name is another project's.
on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

env:
  PYTHONUTF8: "1"
  RUST_VERSION: "1.95"

defaults:
  run:
    shell: bash

jobs:
  wheel:
    name: Wheel for ${{ matrix.target }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu, linux: "2_28" }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, linux: "2_28" }
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-musl, linux: musllinux_1_2 }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl, linux: musllinux_1_2 }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
    steps:
      - name: Keep the line endings of recorded outputs
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: ${{ matrix.linux || 'auto' }}
          rust-toolchain: ${{ env.RUST_VERSION }}
          args: --release --locked --out dist

      - name: Test the wheel on Python 3.11
        if: ${{ !endsWith(matrix.target, 'musl') }}
        run: sh tests/packaging/test_wheel.sh
      - uses: actions/setup-python@v5
        if: ${{ !endsWith(matrix.target, 'musl') }}
        with:
          python-version: "3.14"
      - name: Test the wheel on Python 3.14
        if: ${{ !endsWith(matrix.target, 'musl') }}
        run: sh tests/packaging/test_wheel.sh
      - name: Test the wheel on Alpine
        if: ${{ endsWith(matrix.target, 'musl') }}
        run: |
          for version in 3.11 3.14; do
            docker run --rm --volume "$PWD:/checkout" --workdir /checkout "python:$version-alpine" \
              sh tests/packaging/test_wheel.sh
          done

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist/*.whl
          if-no-files-found: error

  source:
    name: Source distribution and crate
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: |
            3.11
            3.14
      - run: rustup toolchain install "$RUST_VERSION" --profile minimal && rustup default "$RUST_VERSION"
      - name: Check that the tag names this version
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(cargo metadata --no-deps --format-version 1 | jq -r '.packages[0].version')"
      - run: python -m pip install "maturin>=1.9,<2"
      - run: >-
          python tests/packaging/check.py --quick --python python3.11 --python python3.14
          --only sdist git package dependent doc
      - run: maturin sdist --out dist
      - uses: actions/upload-artifact@v4
        with:
          name: sdist
          path: dist/*.tar.gz
          if-no-files-found: error

  release:
    name: Draft the release
    if: github.ref_type == 'tag'
    needs: [wheel, source]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --generate-notes --verify-tag
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
