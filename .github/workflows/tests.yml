name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { python: "3.11", target: test }
          - { python: "3.12", target: test }
          - { python: "3.13", target: test }
          - { python: "3.14", target: test }
          - { python: "3.15", target: test }
          - { python: "3.14t", target: threads }
          - { python: "3.15t", target: threads }
          - { python: "3.11", target: lowest }
          - { python: "3.11", target: asan }
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: make ${{ matrix.target }} PYTHON=python FREE_THREADED=python

  # The other folders of tests need POSIX signals, or packages that lack wheels here.
  elsewhere:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
        python: ["3.11", "3.15"]
    runs-on: ${{ matrix.os }}
    env:
      PYTHONUTF8: "1"
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: python -m pip install ".[testing]" jsonschema numpy pytest sybil
      - run: python -m tools.check_wheel
      - run: python -m pytest -q tests/core tests/notation tests/render tests/test_staging.py
