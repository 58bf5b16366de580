name: Release

# A tag makes a draft release with the wheels and the sources. Nothing goes to PyPI, where the name is another project's.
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
    name: Wheel for ${{ matrix.platform.target }}, Python ${{ matrix.python }}
    runs-on: ${{ matrix.platform.runner }}
    timeout-minutes: 120
    strategy:
      fail-fast: false
      matrix:
        # The first has the stable ABI, and serves every later Python that has a GIL.
        python: ["3.11", "3.14t"]
        platform:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu, linux: "2_28" }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, linux: "2_28" }
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-musl, linux: musllinux_1_2 }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl, linux: musllinux_1_2 }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
        # No Alpine image has a free-threaded Python to test these with.
        exclude:
          - { python: "3.14t", platform: { linux: musllinux_1_2 } }
    env:
      IS_MUSL: ${{ endsWith(matrix.platform.target, 'musl') }}
    steps:
      - name: Keep the line endings of recorded outputs
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      # A profile-guided build runs the module, which the container that builds for musl cannot do.
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.platform.target }}
          manylinux: ${{ matrix.platform.linux || 'auto' }}
          rust-toolchain: ${{ env.RUST_VERSION }}
          rustup-components: llvm-tools
          args: >-
            --release --locked --out dist
            ${{ env.IS_MUSL == 'false' && format('--pgo --interpreter python{0}', matrix.python) || '' }}

      - name: Test the wheel
        if: env.IS_MUSL == 'false'
        run: python tests/packaging/check.py --only wheel --tests core --wheel dist/*.whl
      - uses: actions/setup-python@v6
        if: env.IS_MUSL == 'false' && matrix.python == '3.11'
        with:
          python-version: "3.15"
      - name: Test the wheel on the latest Python
        if: env.IS_MUSL == 'false' && matrix.python == '3.11'
        run: python tests/packaging/check.py --only wheel --tests core --wheel dist/*.whl
      - name: Test the wheel on Alpine
        if: env.IS_MUSL == 'true'
        run: |
          for version in 3.11 3.15; do
            docker run --rm --volume "$PWD:/checkout" --workdir /checkout "python:$version-alpine" \
              python tests/packaging/check.py --only wheel --tests core --wheel dist/*.whl
          done

      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.platform.target }}-${{ matrix.python }}
          path: dist/*.whl
          if-no-files-found: error

  source:
    name: Source distribution and crate
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-python@v6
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
      - run: python codegen/notices.py --check
      - run: maturin sdist --out dist
      - name: Add the source of Malachite, as NOTICE promises
        run: cp ~/.cargo/registry/cache/*/malachite-{base,nz}-*.crate dist
      - uses: actions/upload-artifact@v7
        with:
          name: sdist
          path: dist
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
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --generate-notes --verify-tag
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
