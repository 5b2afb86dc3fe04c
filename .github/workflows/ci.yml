name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

env:
  # PyPI's torch for Linux is a CUDA build of several gigabytes.
  CPU_TORCH: https://download.pytorch.org/whl/cpu

jobs:
  all-tests:
    name: Lint, manual and all tests on Linux
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: "17"
      - uses: mamba-org/setup-micromamba@v3
        with:
          environment-name: tools
          create-args: actionlint
          init-shell: bash
      - name: Install torch for the CPU
        run: |
          python -m venv .venv
          .venv/bin/pip install torch --index-url "$CPU_TORCH"
      - run: .ci/run
        # A login shell has the tools on its path.
        shell: bash -el {0}

  quick-tests:
    name: Quick tests on ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    env:
      # The tests' own files are UTF-8, which is not the default on Windows.
      PYTHONUTF8: "1"
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
          cache: pip
      - run: python -m pip install --editable ".[train,dev,encoder]"
      - run: python -m pytest -n 2 -m "not slow"

  compose:
    name: docker compose up
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: docker compose up --build --detach
      - name: Ask for a path, from the graph in Neo4j
        shell: bash
        run: |
          curl --fail --silent --show-error --retry 60 --retry-delay 5 --retry-all-errors \
            --output reply.json 'http://127.0.0.1:8000/similarity?a=cat&b=dog'
          jq --exit-status '.path[0] == "cat" and .path[-1] == "dog"' reply.json
          curl --fail --silent --show-error http://127.0.0.1:8000/graphs |
            jq --exit-status '.graphs[0].source == "neo4j"'
      - if: failure()
        run: docker compose logs
      - if: always()
        run: docker compose down --volumes
