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
      - run: uv sync --group lint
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
      - run: uv run --group test pytest
      - run: python packaging/check_wheel.py

  app:
    strategy:
      fail-fast: false
      matrix:
        # An app built on Linux needs a C library at least as new as the builder's.
        os: [ubuntu-22.04, windows-latest, macos-latest, macos-15-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: pip install uv
      - run: uv run --group app pyinstaller --noconfirm packaging/lantable.spec
      # An uploaded folder would lose its links and the program's executable bit.
      - if: runner.os == 'Linux'
        run: |
          python packaging/check_install.py dist/lantable/lantable
          tar -C dist -czf "lantable-linux-$RUNNER_ARCH.tar.gz" lantable
      - if: runner.os == 'Windows'
        run: |
          python packaging/check_install.py dist/lantable/lantable.exe
          (cd dist && 7z a "../lantable-windows-$RUNNER_ARCH.zip" lantable)
      - if: runner.os == 'macOS'
        run: |
          python packaging/check_install.py dist/Lantable.app/Contents/MacOS/lantable
          plutil -extract NSBonjourServices.0 raw dist/Lantable.app/Contents/Info.plist
          codesign --verify --deep --strict dist/Lantable.app
          ditto -c -k --keepParent dist/Lantable.app "lantable-macos-$RUNNER_ARCH.zip"
      - uses: actions/upload-artifact@v4
        with:
          name: lantable-${{ runner.os }}-${{ runner.arch }}
          path: lantable-*
          if-no-files-found: error

  publish:
    if: github.ref_type == 'tag'
    needs: [lint, test, app]
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" lantable-* --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
