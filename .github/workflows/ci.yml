# Only the Linux commands have been run; those for macOS and Windows are checked by actionlint alone.
name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    env:
      CHROMIUM: /usr/bin/google-chrome
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: .ci/run
      - run: .ci/installs

  build:
    needs: check
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: cargo install --locked --path crates/grundy-cli --root dist
      - run: dist/bin/grundy solve nim 14 21 39
      - run: pip install maturin && maturin build --release --out dist
      - run: pip install dist/*.whl && python -m grundy solve nim 14 21 39
      - uses: actions/upload-artifact@v4
        with:
          name: grundy-${{ matrix.os }}
          path: |
            dist/bin
            dist/*.whl
