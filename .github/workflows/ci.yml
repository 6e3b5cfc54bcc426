name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  lint:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: pip install uv
      - run: uv run ruff check
      - run: uv run ruff format --check
      - run: uv run mypy
      - run: uv run lint-imports
      - run: npm install --no-audit --no-fund && npm run check
        working-directory: assets

  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0  # tests/release installs the last release from the history.
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: pip install uv
      - run: uv run pytest
      - run: python packaging/check_wheel.py

  app:
    strategy:
      fail-fast: false
      matrix:
        # An app built on Linux needs a C library at least as new as the builder's.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: pip install uv
      - run: uv run --group app pyinstaller --noconfirm packaging/lantable.spec
      - run: python packaging/check_install.py dist/lantable/lantable
      # An uploaded folder would lose its links and the program's executable bit.
      - if: runner.os != 'Windows'
        run: tar -C dist -czf dist/lantable.tar.gz lantable
      - uses: actions/upload-artifact@v4
        with:
          name: lantable-${{ runner.os }}-${{ runner.arch }}
          path: ${{ runner.os == 'Windows' && 'dist/lantable' || 'dist/lantable.tar.gz' }}
          if-no-files-found: error
